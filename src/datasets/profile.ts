// What a dataset is like once it is cut into tasks.
import { concatIds, ensure } from '../core/arrays';
import { PARTS, type Task } from '../core/learner';

export interface Profile {
  tasks: { name: string; train: number; valid: number; test: number }[];
  /** For each kind of thing, [i][j] is the share of task j's that task i has too. */
  overlaps: Record<string, number[][]>;
  /** What a kind of thing is, where its name does not say. */
  overlapNotes?: Record<string, string>;
  /** How the tasks were cut, in words. */
  cut: string;
  /** Of the whole dataset, with the number of events that each is in. */
  busiest: { kind: string; counts: [string, number][] };
  notices: string[];
}

const BUSIEST = 12;

export function overlapOf(tasks: Task[], thingsIn: (event: number) => (string | number)[]): number[][] {
  const holders = new Map<string | number, number[]>();
  tasks.forEach((task, index) => {
    for (const event of concatIds(PARTS.map((part) => task[part]))) {
      for (const thing of thingsIn(event)) {
        const held = ensure(holders, thing, () => []);
        if (held.at(-1) !== index) held.push(index);
      }
    }
  });
  const shared = tasks.map(() => tasks.map(() => 0));
  for (const held of holders.values()) for (const i of held) for (const j of held) shared[i][j]++;
  return shared.map((row) => row.map((count, j) => count / (shared[j][j] || 1)));
}

export const sizesOf = (tasks: Task[]): Profile['tasks'] =>
  tasks.map(({ name, train, valid, test }) => ({ name, train: train.length, valid: valid.length, test: test.length }));

export const busiestOf = (counts: [string, number][]): [string, number][] =>
  counts.sort(([, a], [, b]) => b - a).slice(0, BUSIEST);
