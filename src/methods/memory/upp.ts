// The upper bound: task t trains on D_1 ∪ … ∪ D_t.

import type { Settings } from '../../core/settings';
import { defineMethod } from '../../training/method';
import { replay, type ReplayBuffer } from '../shared/buffer';
import { HISTORY_REPEATS } from '../shared/citations';

export default defineMethod<Settings, ReplayBuffer>({
  name: 'upp',
  title: 'Upper bound',
  kind: 'memory',
  summary: 'Trains on every example so far, carrying on from its previous weights.',
  citation: HISTORY_REPEATS,
  settings: {},
  consolidate: ({ kept = [], task }) => [...kept, task.train],
  ...replay,
  cost: (_, past) => ({ extraExamples: past }),
});
