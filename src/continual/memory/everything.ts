import type { Settings } from '../../core/settings';
import { HISTORY_REPEATS } from '../citations';
import { defineMethod } from '../method';
import { replay, type Buffer } from './buffer';

export default defineMethod<Settings, Buffer>({
  name: 'upp',
  title: 'Upper bound',
  kind: 'memory',
  summary: 'Trains on every event so far, carrying on from its previous weights.',
  citation: HISTORY_REPEATS,
  settings: {},
  consolidate: ({ kept = [], task }) => [...kept, task.train],
  ...replay,
  cost: (_, past) => ({ extraExamples: past }),
});
