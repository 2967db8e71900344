// Aligned episodic replay:  L(B ∪ B_τ) + c · mean over x in B_τ of ‖h(x) − h*(x)‖²
// h is the model's features, and h* what they were when the previous task ended. emr.ts has B_τ.

import * as tf from '@tensorflow/tfjs';
import { flatten } from '../../clustering/vectors';
import { upload } from '../../compute/kernel';
import type { Features } from '../../core/learner';
import type { Settings } from '../../core/settings';
import type { Work } from '../../core/work';
import { defineMethod, type Context } from '../../training/method';
import { admitAtRandom, type ReplayBuffer } from '../shared/buffer';
import { LIFELONG_EVENTS } from '../shared/citations';
import { buffer } from '../shared/settings';
import emr, { drawReplay, joined, type Episodes } from './emr';

export const alignmentSettings = {
  alignment: {
    label: 'Alignment',
    help: "How strongly a replayed event's vectors are pulled back to where the last task left them.",
    default: 1,
    min: 0,
    max: 1e6,
    stops: [0, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 20, 30, 50, 100],
    sweep: [0, 0.3, 1, 3, 10],
  },
} satisfies Settings;

export interface AlignedEpisodes extends Episodes {
  /** h* of each stored example. */
  anchors: Float32Array[][];
}

export async function* withAnchors(stored: ReplayBuffer, { learner, weights }: Context): Work<AlignedEpisodes> {
  const anchors: Float32Array[][] = [];
  for (const ids of stored) anchors.push(learner.anchors ? yield* learner.anchors(weights, ids) : []);
  return { buffer: stored, anchors };
}

const settings = { buffer, ...alignmentSettings };

export default defineMethod<typeof settings, AlignedEpisodes>({
  name: 'a-emr',
  title: 'Aligned replay',
  kind: 'memory',
  summary: "A-EMR: episodic replay that also keeps replayed events' vectors near where the last task left them.",
  citation: LIFELONG_EVENTS,
  needs: 'anchors',
  settings,
  consolidate: (at) => withAnchors(admitAtRandom({ ...at, kept: at.kept?.buffer }), at),
  terms(terms, at) {
    const replay = drawReplay(terms[0].ids.length, at);
    if (!replay) return terms;
    const anchors = flatten(Array.from(replay.places, (place) => at.kept.anchors[replay.task][place]));
    const onFeatures = ({ features, scale }: Features): tf.Tensor =>
      tf.mul(tf.sum(tf.square(tf.sub(features, upload(anchors, features.shape)))), scale);
    return [...joined(terms, replay.ids), { ids: replay.ids, weight: at.settings.alignment, onFeatures }];
  },
  stored: emr.stored,
  cost: emr.cost,
});
