import type { Flat, Task } from '../../core/learner';
import type { Settings } from '../../core/settings';
import { defineMethod } from '../method';

const share = { min: 0, max: 1 };
const settings = {
  distilNew: {
    label: 'Distil new',
    help: "The share of a new example's target that is the old model's answer.",
    default: 0.1,
    ...share,
  },
  distilOld: { label: 'Distil old', help: 'The same, for an example that is replayed.', default: 0.5, ...share },
} satisfies Settings;

const members = new WeakMap<Task, Set<number>>();

export default defineMethod<typeof settings, Flat>({
  name: 'distil',
  title: 'Distillation',
  kind: 'penalty',
  summary:
    "Mixes each true answer with the previous model's, so that what that knew of the other answers is passed on.",
  citation: 'Li and Hoiem (2016), "Learning without Forgetting"',
  settings,
  consolidate: ({ weights }) => weights,
  terms(terms, { task, kept, settings: { distilNew, distilOld } }) {
    if (distilNew + distilOld === 0) return terms;
    const current = members.get(task) ?? new Set(task.train);
    members.set(task, current);
    const teacher = { weights: kept, shareOf: (id: number): number => (current.has(id) ? distilNew : distilOld) };
    return terms.map((term) => ({ ...term, teacher }));
  },
  cost: () => ({ extraGradients: 0.4 }),
});
