// Representative replay:  L(B ∪ B_τ),  as in emr.ts
// Its memory holds each task's representative examples, in place of random ones.

import { defineMethod } from '../../training/method';
import { admitRepresentatives, representativeSettings } from '../shared/representatives';
import type { Episodes } from './emr';
import emr from './emr';

export default defineMethod<typeof representativeSettings, Episodes>({
  ...emr,
  name: 'r-emr',
  title: 'Representative replay',
  summary: 'DR-EMR without its alignment, and so the form of it that runs on a graph.',
  settings: representativeSettings,
  async *consolidate(at) {
    return { buffer: yield* admitRepresentatives({ ...at, kept: at.kept?.buffer }) };
  },
});
