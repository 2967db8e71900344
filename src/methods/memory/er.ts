// Experience replay: task t trains on D_t ∪ M, where M holds ⌊|M| / (t − 1)⌋ random examples of each past task.

import { defineMethod } from '../../training/method';
import { admitAtRandom, replay } from '../shared/buffer';
import { HISTORY_REPEATS } from '../shared/citations';
import { buffer } from '../shared/settings';

export default defineMethod({
  name: 'er',
  title: 'Random replay',
  kind: 'memory',
  summary: 'Trains on the task and a buffer, in which each past task has an equal share of random examples.',
  citation: HISTORY_REPEATS,
  settings: { buffer },
  consolidate: admitAtRandom,
  ...replay,
  cost: ({ buffer }, past) => ({ extraExamples: Math.min(buffer, past) }),
});
