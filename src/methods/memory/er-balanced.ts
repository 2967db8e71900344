// Balanced replay, in task t:  (1/t) L(B) + (1 − 1/t) L(B_M),  where B_M is as many examples of the buffer as the batch has

import { concatIds } from '../../core/arrays';
import { defineMethod } from '../../training/method';
import { balanced } from '../shared/balance';
import { admitAtRandom, replay } from '../shared/buffer';
import { buffer } from '../shared/settings';

export default defineMethod({
  name: 'er-balanced',
  title: 'Balanced replay',
  kind: 'memory',
  summary: 'Joins each batch by one as large from a random buffer, and weighs the two so that all tasks count alike.',
  citation:
    'Hsu, Liu, Ramasamy and Kira (2018), "Re-evaluating Continual Learning Scenarios: A Categorization and Case for Strong Baselines"',
  settings: { buffer },
  consolidate: admitAtRandom,
  terms(terms, { kept, random, tasksBefore }) {
    const ids = random('replay batch').sample(concatIds(kept), terms[0].ids.length);
    return ids.length > 0 ? balanced(terms, [{ ids, weight: 1 }], tasksBefore) : terms;
  },
  stored: replay.stored,
  cost: (settings, past) => ({ extraGradients: Math.min(1, settings.buffer, past) }),
});
