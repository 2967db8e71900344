// What is known of a run before it trains, and the notices about its data.
import { sum } from '../core/arrays';
import { capitalised, count } from '../core/text';
import type { Lab, Problem } from '../experiment/lab';
import { labOf, nounOf } from '../experiment/labs';
import type { Outline, RunRecord } from './record';

const FEW_TESTS = 25;

export function outlineOf(
  { tasks, totalEvents, laterEvents = 0, notices, chance }: Problem['stream'],
  lab: Lab,
  backend: string,
): Outline {
  const fewest = Math.min(...tasks.map(({ test }) => test.length));
  const rough = `A task has only ${count(fewest, `test ${nounOf(lab)}`)}, so its scores are rough.`;
  return {
    taskNames: tasks.map(({ name }) => name),
    taskFacts: tasks.flatMap(({ domain, about = '' }) => (domain ? { domain, about } : [])),
    events: {
      used: sum(tasks.map(({ train, valid, test }) => train.length + valid.length + test.length)) + laterEvents,
      total: totalEvents,
    },
    ...(chance !== undefined && { chance }),
    notices: fewest < FEW_TESTS ? [...notices, rough] : notices,
    backend,
  };
}

const outlinesOf = (records: Pick<RunRecord, 'outline'>[]): Outline[] =>
  records.flatMap(({ outline }) => outline ?? []);

/** Such as "53,717 of 90,730". Runs that differ give a range. It is empty if none of them says. */
export function eventsUsed(records: Pick<RunRecord, 'outline'>[]): string {
  const all = outlinesOf(records).flatMap(({ events }) => events ?? []);
  const span = (part: 'used' | 'total'): string => {
    const ends = [Math.min, Math.max].map((end) => end(...all.map((events) => events[part])).toLocaleString('en'));
    return [...new Set(ends)].join(' to ');
  };
  return all.length > 0 ? `${span('used')} of ${span('total')}` : '';
}

/** What a reader of these results should know of their data. `estimate` supplies it before any run has begun. */
export function dataNotices(results: RunRecord[], estimate?: Outline): string[] {
  const records = [...results, { outline: estimate }];
  const used = eventsUsed(records);
  return [
    ...(used ? [`${capitalised(nounOf(labOf(results.at(0)?.spec ?? {})))}s used: ${used}.`] : []),
    ...new Set(outlinesOf(records).flatMap(({ notices }) => notices)),
  ];
}
