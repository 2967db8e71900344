import { allowedValues } from '../core/settings';
import { labs, presets } from '../experiment/labs';
import { settingSections } from '../experiment/settings';
import { allBaselines } from '../experiment/strategies';
import { studiesOf } from '../experiment/studies';
import { methods, namedStrategies } from '../methods';
import { section } from './table';

const summaries = (items: Record<string, { summary: string }>): string[][] =>
  Object.entries(items).map(([name, { summary }]) => [name, summary]);

export function runHelp(): string {
  const strategies = [
    ...Object.entries(namedStrategies).map(([name, { title }]) => [name, `${title}.`]),
    ...methods.all.map(({ name, kind, summary }) => [name, `[${kind}] ${summary}`]),
    ...allBaselines().map(({ name, summary }) => [name, `[baseline] ${summary}`]),
  ];
  const sections = [
    section('\nPresets:', summaries(presets())),
    section('\nStrategies (join a penalty, a memory and a merge with +, as in dewc+er):', strategies),
  ];
  for (const { name: lab } of labs.all.filter(({ studies }) => studies))
    sections.push(
      section(`\nStudies of the ${lab} lab, and what its paper found or left open:`, summaries(studiesOf({ lab }))),
    );
  for (const { title, settings } of settingSections()) {
    const rows = Object.entries(settings).map(([key, setting]) => [key, `${setting.help} (${allowedValues(setting)})`]);
    sections.push(section(`\n${title}:`, rows));
  }
  return sections.join('\n');
}
