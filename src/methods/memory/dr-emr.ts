// DR-EMR:  L(B ∪ B_τ) + c · mean over x in B_τ of ‖h(x) − h*(x)‖²,  as in a-emr.ts
// Its memory holds each task's representative examples, in place of random ones.

import { defineMethod } from '../../training/method';
import { admitRepresentatives, representativeSettings } from '../shared/representatives';
import { alignmentSettings, withAnchors, type AlignedEpisodes } from './a-emr';
import aEmr from './a-emr';

const settings = { ...representativeSettings, ...alignmentSettings };

export default defineMethod<typeof settings, AlignedEpisodes>({
  ...aEmr,
  name: 'dr-emr',
  title: 'DR-EMR',
  summary: "Aligned replay whose memory is each task's representative events, found by CURE or k-means.",
  settings,
  async *consolidate(at) {
    return yield* withAnchors(yield* admitRepresentatives({ ...at, kept: at.kept?.buffer }), at);
  },
});
