import type { Lab } from '../experiment/lab';
import { downstreamBySeed, estimateInWords, type Series } from './series';
import { estimateOver } from './statistics';

export const DOWNSTREAM_COLUMNS = ['trained', 'plain encoder', 'chance or majority', 'cases'];

/** The downstream scores that some run has, each with its title. */
export function downstreamTests({ tests }: Lab, all: Series[]): [name: string, title: string][] {
  const names = all.flat().flatMap(({ trials = [] }) => trials.map(({ test }) => test));
  return [...new Set(names)].map((name) => [name, tests?.[name] ?? name]);
}

export function downstreamCells(series: Series, test: string): string[] {
  const cases = series.flatMap(({ trials = [] }) => trials).find((trial) => trial.test === test)?.cases;
  const scores = (['trained', 'plain', 'chance'] as const).map((model) =>
    estimateInWords(estimateOver(downstreamBySeed(series, test, model))),
  );
  return [...scores, cases?.toLocaleString('en') ?? '–'];
}
