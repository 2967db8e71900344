import { methods, namedStrategies } from '../continual/strategies';
import { allowedValues } from '../core/settings';
import { settingSections } from '../experiment/experiment';
import { labs } from '../labs';
import { presets } from '../labs/presets';
import { studies } from '../experiment/studies';
import { baselines } from '../labs/strategies';
import { alignColumns } from './table';

function section(title: string, rows: string[][]): string {
  return `\n${title}:\n${alignColumns(rows.map((row) => ['', ...row]))}`;
}

export function runHelp(): string {
  const named = Object.entries(namedStrategies).map(([name, { title }]) => [name, `${title}.`]);
  return [
    section(
      'Presets',
      Object.entries(presets).map(([name, { summary }]) => [name, summary]),
    ),
    section('Strategies (join a penalty, a memory and a merge with +, as in dewc+er)', [
      ...named,
      ...methods.map(({ name, kind, summary }) => [name, `[${kind}] ${summary}`]),
      ...baselines.map(({ name, summary }) => [name, `[baseline] ${summary}`]),
    ]),
    ...Object.values(labs).map(({ name }) =>
      section(
        `Studies of the ${name} lab, and what its paper found`,
        Object.entries(studies[name]).map(([study, { summary }]) => [study, summary]),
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
