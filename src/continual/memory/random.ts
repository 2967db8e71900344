import { HISTORY_REPEATS } from '../citations';
import { defineMethod } from '../method';
import { admitAtRandom, bufferSettings, replay } from './buffer';

export default defineMethod({
  name: 'er',
  title: 'Random replay',
  kind: 'memory',
  summary: 'Trains on the task and a buffer, in which each past task has an equal share of random events.',
  citation: HISTORY_REPEATS,
  settings: bufferSettings,
  consolidate: admitAtRandom,
  ...replay,
  cost: ({ buffer }, past) => ({ extraExamples: Math.min(buffer, past) }),
});
