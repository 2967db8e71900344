// Names of tasks, times and files, as the page writes them.
import type { Lab } from '../../experiment/lab';

export const axisNames = (lab: Lab, names: string[]): string[] =>
  lab.axisNames?.(names) ?? names.map((_, i) => String(i + 1));

/** A task's name as it reads in a sentence. `task` counts from 1. */
export const briefName = (lab: Lab, names: string[], task: number): string =>
  lab.briefName?.(names[task - 1] ?? '', task) ?? names[task - 1] ?? '';

/** Names of two words are too wide to stand side by side, so columns go by numbers, which the rows then have too. */
export function gridNames(lab: Lab, taskNames: string[]): { columns: string[]; rows: string[] } {
  const names = axisNames(lab, taskNames);
  if (!names.some((name) => name.includes(' '))) return { columns: names, rows: names };
  return { columns: names.map((_, i) => String(i + 1)), rows: names.map((name, i) => `${i + 1} ${name}`) };
}

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
export const timeInWords = (time: number): string => dates.format(time);

/** A title as a part of a file's name. */
export const fileStem = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 80);
