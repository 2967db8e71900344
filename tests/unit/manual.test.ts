import { expect, test } from 'vitest';
import { methods, namedStrategies } from '../../src/continual/strategies';
import { allowedValues } from '../../src/core/settings';
import { presetExperiment, settingGroups } from '../../src/experiment/experiment';
import { presets } from '../../src/labs/presets';
import { baselines } from '../../src/labs/strategies';
import { models } from '../../src/models';

const code = (text) => `\`${text}\``;
const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows]
    .map((row) => `| ${row.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function reference() {
  const presetValues = Object.keys(presets).map((name) => presetExperiment(name).settings);
  const allKeys = Object.keys(presetValues[0]);
  const differing = allKeys.filter((key) => new Set(presetValues.map((values) => String(values[key]))).size > 1);
  return [
    '# Strategies, models, settings and presets',
    'This page is written from the descriptions in the code, by `npm run docs`. [Methods](methods.md) has the equations.',
    '## Strategies',
    'A strategy is one memory, one penalty, or one of each joined by `+`, as in `dewc+er`.',
    table(
      ['name', 'kind', 'what it does', 'source'],
      [
        ...Object.entries(namedStrategies).map(([name, { title, parts }]) => [
          code(name),
          parts.length > 0 ? code(parts.join('+')) : 'neither',
          `${title}.`,
          '',
        ]),
        ...methods.map(({ name, kind, summary, citation }) => [code(name), kind, summary, citation]),
        ...baselines.map(({ name, summary }) => [code(name), 'baseline', summary, '']),
      ],
    ),
    '## Models',
    table(
      ['name', 'what it does'],
      models.filter(({ untrained }) => !untrained).map(({ name, summary }) => [code(name), summary]),
    ),
    ...Object.entries(settingGroups).flatMap(([group, settings]) => [
      `## Settings: ${group.toLowerCase()}`,
      table(
        ['key', 'meaning', 'allowed', 'in `playground`'],
        Object.entries(settings).map(([key, setting]) => [
          code(key),
          setting.help,
          allowedValues(setting),
          presetValues[0][key],
        ]),
      ),
    ]),
    '## Presets',
    'Each compares `ft` with `full`. A setting that is not listed is the same in all of them.',
    table(
      ['', ...Object.keys(presets).map(code)],
      differing.map((key) => [code(key), ...presetValues.map((values) => values[key])]),
    ),
  ].join('\n\n');
}

test('docs/reference.md says what the code does; `npm run docs` rewrites it', async () => {
  await expect(`${reference()}\n`).toMatchFileSnapshot('../../docs/reference.md');
});
