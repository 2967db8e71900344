import { expect, test } from 'vitest';
import { allowedValues } from '../../../src/core/settings';
import { presetExperiment } from '../../../src/experiment/experiment';
import { labOf, labs, presets } from '../../../src/experiment/labs';
import { settingSections } from '../../../src/experiment/settings';
import { allBaselines, strategyNames } from '../../../src/experiment/strategies';
import { builtInModels } from '../../../src/labs/graph/models';
import { methods, namedStrategies } from '../../../src/methods';

const code = (text) => `\`${text}\``;
const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows]
    .map((row) => `| ${row.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

const labsOf = (name) => labs.all.filter((lab) => strategyNames(lab).includes(name));
function only(name) {
  const names = labsOf(name).map((lab) => lab.name);
  return names.length < labs.all.length ? ` Only in the ${names.join(' and ')} lab${names.length > 1 ? 's' : ''}.` : '';
}

function strategiesOf(names) {
  const [usual, ...others] = names.map((name) => presets()[name].strategies.map(code).join(' with '));
  const exceptions = others.flatMap((own, i) => (own === usual ? [] : `, but ${code(names[i + 1])} runs ${own}`));
  return `Each compares ${usual}${exceptions.join('')}.`;
}

function presetTable(lab) {
  const names = Object.keys(presets()).filter((name) => labOf(presets()[name]) === lab);
  const values = names.map((name) => presetExperiment(name).settings);
  const isAsListed = (key) =>
    values.every((own) => String(own[key]) === String(presetExperiment(listedPreset(key, lab)).settings[key]));
  return [
    `## Presets: ${lab.name}`,
    `${strategiesOf(names)} A setting that is not listed has the value given above.`,
    table(
      ['', ...names.map(code)],
      Object.keys(values[0])
        .filter((key) => !isAsListed(key))
        .map((key) => [code(key), ...values.map((own) => own[key])]),
    ),
  ];
}

/** The preset whose value is listed beside a setting: a lab's own first one, or `playground` for what they share. */
function listedPreset(key, lab) {
  const isOwn = key in { ...lab?.dataSettings(true), ...lab?.modelSettings() };
  return isOwn
    ? lab.firstPreset.simulated
    : labs.all.map(({ firstPreset }) => firstPreset.simulated).find((name) => key in presetExperiment(name).settings);
}

function reference() {
  return [
    '# Strategies, models, settings and presets',
    'This page is written from the descriptions in the code, by `npm run docs`. [Methods](methods.md) has the equations.',
    '## Strategies',
    'A strategy is one method, or methods of different kinds joined by `+`, as in `dewc+er` or `er+merge`.',
    table(
      ['name', 'kind', 'what it does', 'source'],
      [
        ...Object.entries(namedStrategies).map(([name, { title, parts }]) => [
          code(name),
          parts.length > 0 ? code(parts.join('+')) : 'neither',
          `${title}.${only(name)}`,
          '',
        ]),
        ...methods.all.map(({ name, kind, summary, citation }) => [code(name), kind, summary + only(name), citation]),
        ...allBaselines().map(({ name, summary }) => [code(name), 'baseline', summary + only(name), '']),
      ],
    ),
    '## Models of a graph',
    table(
      ['name', 'what it does'],
      builtInModels.filter(({ untrained }) => !untrained).map(({ name, summary }) => [code(name), summary]),
    ),
    ...settingSections().flatMap(({ title, lab, settings }) => [
      `## ${title}`,
      table(
        ['key', 'meaning', 'allowed', `in ${code(lab?.firstPreset.simulated ?? 'playground')}`],
        Object.entries(settings).map(([key, setting]) => [
          code(key),
          setting.help,
          allowedValues(setting),
          presetExperiment(listedPreset(key, lab)).settings[key],
        ]),
      ),
    ]),
    ...labs.all.flatMap(presetTable),
  ].join('\n\n');
}

test('docs/reference.md says what the code does; `npm run docs` rewrites it', async () => {
  await expect(`${reference()}\n`).toMatchFileSnapshot('../../../docs/reference.md');
});
