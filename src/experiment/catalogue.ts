// The public datasets of all the labs, by name.
import { InputError, quoted } from '../core/errors';
import { cached } from '../core/registry';
import type { CatalogueGroup, RemoteFile } from '../datasets/catalogue-entry';
import type { Dataset } from '../datasets/dataset';
import { stepOn } from '../io/calendar';
import { bareHeading } from '../io/headings';
import type { ReadOptions } from '../io/options';
import { labs } from './labs';

export const catalogueGroups = (): CatalogueGroup[] => labs.all.flatMap((lab) => lab.datasets?.catalogue ?? []);

export const catalogue = cached((): CatalogueGroup['entries'] =>
  Object.fromEntries(catalogueGroups().flatMap(({ entries }) => Object.entries(entries))),
);

/** The catalogue's name for what was typed, if it has one. */
export function catalogueName(typed: string): string | undefined {
  return Object.keys(catalogue()).find((name) => name === typed.toLowerCase());
}

export function filesOf(names: string[]): RemoteFile[] {
  return [...new Set(names.flatMap((name) => catalogue()[name].files))];
}

/** Refuses a column that one of the entries' files is known to lack, before the long download of them all. */
export function checkColumns(names: string[], columns: ReadOptions['columns'] = {}): void {
  const chosen = Object.values(columns).map(bareHeading);
  for (const { path, lacks } of filesOf(names)) {
    const lacking = lacks?.find((heading) => chosen.includes(bareHeading(heading)));
    if (lacking)
      throw new InputError(
        `${path} has no column ${quoted(lacking)}. Choose another column, or data without that file.`,
      );
  }
}

/** An entry that is read by itself brings its own range, and can take a range of dates for its step numbers. */
export function optionsFor(names: string[], chosen: ReadOptions): ReadOptions {
  if (names.length !== 1) return chosen;
  const { options, calendar } = catalogue()[names[0]];
  const inSteps = (edge: 'from' | 'to', daysOn: number): ReadOptions => {
    const step = calendar && stepOn(chosen[edge] ?? '', daysOn, calendar);
    return step === undefined ? {} : { [edge]: String(step - daysOn) };
  };
  return { ...options, ...chosen, ...inSteps('from', 0), ...inSteps('to', 1) };
}

/** A dataset that came from these entries and nothing else, with what the catalogue knows of it. */
export function catalogued(dataset: Dataset, names: string[]): Dataset {
  const entries = names.map((name) => catalogue()[name]).filter(({ companion }) => !companion);
  // A dataset that can be added to is named after its parts already.
  const isNamed = catalogueGroups().some(({ adding, entries: own }) => adding && names[0] in own);
  const known = !isNamed && { name: entries.map(({ title }) => title).join(' + '), calendar: entries[0].calendar };
  return { ...dataset, catalogue: names, ...known };
}
