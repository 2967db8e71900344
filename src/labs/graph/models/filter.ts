import type { Bags } from '../../../compute/kernels/embedding';
import type { Ids } from '../../../core/arrays';
import type { Settings } from '../../../core/settings';
import type { Queries } from './queries';

export const filterSettings = {
  filter: {
    label: 'Ranks',
    help: 'Whether other true objects of (subject, relation) are left out of a ranking.',
    default: 'raw',
    choices: { raw: 'Raw', time: 'Time-aware filter', static: 'Static filter' },
  },
} satisfies Settings;

export type Filter = keyof typeof filterSettings.filter.choices;

/** Returns a function that lists the other true answers to some queries, from every split and task, which a filter leaves out. */
export function otherAnswers(queries: Queries, filter: Filter): (asked: Ids) => Bags | undefined {
  if (filter === 'raw') return () => undefined;
  const { byPair, subjects, relations, times, answers } = queries;
  const together = (a: number, b: number): boolean =>
    subjects[a] === subjects[b] && relations[a] === relations[b] && (filter === 'static' || times[a] === times[b]);

  const groupOf = new Int32Array(byPair.length);
  const groups: Set<number>[] = [];
  byPair.forEach((query, place) => {
    if (!together(query, byPair[place - 1])) groups.push(new Set());
    groupOf[query] = groups.length - 1;
    groups[groupOf[query]].add(answers[query]);
  });

  return (asked) => {
    const starts = new Int32Array(asked.length + 1);
    const ids: number[] = [];
    asked.forEach((query, row) => {
      for (const answer of groups[groupOf[query]]) if (answer !== answers[query]) ids.push(answer);
      starts[row + 1] = ids.length;
    });
    return { starts, ids: Int32Array.from(ids) };
  };
}
