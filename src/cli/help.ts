import { allowedValues } from '../core/settings';
import { labs, presets } from '../experiment/labs';
import { settingSections } from '../experiment/settings';
import { allBaselines } from '../experiment/strategies';
import { studiesOf } from '../experiment/studies';
import { methods, namedStrategies } from '../methods';
import { alignColumns } from './table';

function section(title: string, rows: string[][]): string {
  return `\n${title}:\n${alignColumns(rows.map((row) => ['', ...row]))}`;
}

export function runHelp(): string {
  const named = Object.entries(namedStrategies).map(([name, { title }]) => [name, `${title}.`]);
  return [
    section(
      'Presets',
      Object.entries(presets()).map(([name, { summary }]) => [name, summary]),
    ),
    section('Strategies (join a penalty, a memory and a merge with +, as in dewc+er)', [
      ...named,
      ...methods.all.map(({ name, kind, summary }) => [name, `[${kind}] ${summary}`]),
      ...allBaselines().map(({ name, summary }) => [name, `[baseline] ${summary}`]),
    ]),
    ...labs.all
      .filter(({ studies }) => studies)
      .map(({ name }) =>
        section(
          `Studies of the ${name} lab, and what its paper found`,
          Object.entries(studiesOf({ lab: name })).map(([study, { summary }]) => [study, summary]),
        ),
      ),
    ...settingSections().map(({ title, settings }) =>
      section(
        title,
        Object.entries(settings).map(([key, setting]) => [key, `${setting.help} (${allowedValues(setting)})`]),
      ),
    ),
  ].join('\n');
}
