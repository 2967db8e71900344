// L = β_D (L_I + L_R) + β_E L_C, and the alignment term L_EA.
import * as tf from '@tensorflow/tfjs';
import { flatten } from '../../clustering/vectors';
import { upload } from '../../compute/kernel';
import { sideBySide } from '../../compute/kernels/blocks';
import { linear } from '../../compute/kernels/linear';
import { crossEntropy, sampleLabels } from '../../compute/kernels/softmax';
import type { Term } from '../../core/learner';
import type { Random } from '../../core/random';
import type { Example } from '../../data/social/corpus';
import { SIDES, type Side } from '../../data/social/dataset';
import type { Candidates, Lineup } from './candidates';
import { VIEWS, type Request, type View } from './network';

/** A part of a loss: the vectors that it needs, and its value given them. */
export interface Part {
  requests: Request[];
  /** `taught` are the same vectors by a teacher's weights, if the step has one. */
  loss(vectors: tf.Tensor[], taught?: tf.Tensor[]): tf.Tensor;
}

export const VIEW_OF: Record<Side, View> = { intents: 'intent', reactions: 'reaction', paraphrases: 'combined' };

const TEMPERATURE = 0.1;

/**
 * `scale` times the sum of the rows' N-pair losses. Given `uniforms`, each row's label is drawn from its own softmax.
 * Given `shares`, that much of each row's target is the teacher's.
 */
export function nPair(
  view: View,
  { events, candidates, mask }: Lineup,
  scale: number,
  { uniforms, shares }: { uniforms?: Float32Array; shares?: Float32Array } = {},
): Part {
  const logitsOf = ([h, answers]: tf.Tensor[]): tf.Tensor =>
    tf.add(linear(tf.mul(h, 1 / TEMPERATURE), answers), upload(mask, [events.length, candidates.length]));
  return {
    requests: [
      { view, texts: events },
      { view, texts: candidates },
    ],
    loss(vectors, taught) {
      const logits = logitsOf(vectors);
      const labels = uniforms ? sampleLabels(logits, uniforms) : upload(Int32Array.from(events.keys()));
      return crossEntropy(logits, labels, scale, shares && taught && { logits: logitsOf(taught), shares });
    },
  };
}

/** `scale` times Σ ‖vector now − anchor‖², over the events and their three views. */
export function alignment(texts: string[], anchors: Float32Array[], scale: number): Part {
  return {
    requests: VIEWS.map((view) => ({ view, texts })),
    loss(vectors) {
      const now = sideBySide(...vectors);
      return tf.mul(tf.sum(tf.square(tf.sub(now, upload(flatten(anchors), now.shape)))), scale);
    },
  };
}

export function partsOf(
  { ids, target, weight, teacher }: Term,
  examples: Example[],
  candidates: Candidates,
  betaE: number,
  random: Random,
): Part[] {
  if (typeof target === 'object')
    return [
      alignment(
        Array.from(ids, (id) => examples[id].text),
        target.anchors,
        weight / ids.length,
      ),
    ];
  // Pairs for pre-training have nothing but L_C to learn from, whatever β_E is.
  const arePairs = ids.every((id) => examples[id].motive < 0);
  return SIDES.flatMap((side) => {
    const beta = side !== 'paraphrases' ? 1 - betaE : arePairs ? 1 : betaE;
    const lineup = beta > 0 ? candidates.lineup(ids, side, random) : undefined;
    if (!lineup?.events.length) return [];
    const shares = teacher && Float32Array.from(lineup.ids, teacher.shareOf);
    if (target === 'labels') return nPair(VIEW_OF[side], lineup, (weight * beta) / lineup.events.length, { shares });
    // The Fisher information is of the likelihoods themselves, so it takes no β.
    return nPair(VIEW_OF[side], lineup, weight / ids.length, {
      uniforms: Float32Array.from(lineup.events, () => random.float()),
    });
  });
}
