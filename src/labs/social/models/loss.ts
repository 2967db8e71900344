// L = β_D (L_I + L_R) + β_E L_C, where each is an N-pair loss.
import * as tf from '@tensorflow/tfjs';
import { upload } from '../../../compute/kernel';
import { sideBySide } from '../../../compute/kernels/blocks';
import { linear } from '../../../compute/kernels/linear';
import { crossEntropy, sampleLabels } from '../../../compute/kernels/softmax';
import type { Term } from '../../../core/learner';
import type { Random } from '../../../core/random';
import type { Example } from '../data/corpus';
import { SIDES, type Side } from '../data/dataset';
import type { Candidates, CandidateSet } from './candidates';
import { VIEWS, type VectorRequest, type View } from './network';

/** A part of a loss: the vectors that it needs, and its value given them. */
export interface LossPart {
  requests: VectorRequest[];
  /** `teacher` has the same vectors under the teacher's weights, if the term has a teacher. */
  loss(vectors: tf.Tensor[], teacher?: tf.Tensor[]): tf.Tensor;
}

export const VIEW_OF: Record<Side, View> = { intents: 'intent', reactions: 'reaction', paraphrases: 'combined' };

/** `scale` times the sum of the rows' N-pair losses. Given `uniforms`, each row's label is drawn from its own softmax. */
export function nPair(
  view: View,
  { ids, events, candidates, mask }: CandidateSet,
  scale: number,
  temperature: number,
  { uniforms, onLogits }: Pick<Term, 'onLogits'> & { uniforms?: Float32Array } = {},
): LossPart {
  const shifts = mask.map((shift) => shift / temperature);
  const logitsOf = ([h, answers]: tf.Tensor[]): tf.Tensor =>
    tf.add(linear(tf.mul(h, 1 / temperature), answers), upload(shifts, [events.length, candidates.length]));
  return {
    requests: [events, candidates].map((texts) => ({ view, texts })),
    loss(vectors, teacher) {
      const logits = logitsOf(vectors);
      const labels = uniforms ? sampleLabels(logits, uniforms) : upload(Int32Array.from(events.keys()));
      if (!onLogits) return crossEntropy(logits, labels, scale);
      const examples = Uint32Array.from(ids);
      return onLogits({ logits, labels, examples, teacher: teacher && logitsOf(teacher), scale });
    },
  };
}

/** An event's features are its three aligned vectors, [h_I : h_R : h_C]. */
export function featureLoss(texts: string[], scale: number, onFeatures: NonNullable<Term['onFeatures']>): LossPart {
  return {
    requests: VIEWS.map((view) => ({ view, texts })),
    loss: (vectors, teacher) =>
      onFeatures({ features: sideBySide(...vectors), teacher: teacher && sideBySide(...teacher), scale }),
  };
}

export function partsOf(
  { ids, target, weight, onLogits, onFeatures }: Term,
  examples: Example[],
  candidates: Candidates,
  { betaE, temperature }: { betaE: number; temperature: number },
  random: Random,
): LossPart[] {
  const textOf = (id: number): string => examples[id].text;
  if (onFeatures) return [featureLoss(Array.from(ids, textOf), weight / ids.length, onFeatures)];
  // Pairs for pre-training have nothing but L_C to learn from, whatever β_E is.
  const arePairs = ids.every((id) => examples[id].motive < 0);
  return SIDES.flatMap((side) => {
    const beta = side !== 'paraphrases' ? 1 - betaE : arePairs ? 1 : betaE;
    const set = beta > 0 ? candidates.candidateSet(ids, side, random) : undefined;
    if (!set?.events.length) return [];
    if (target !== 'sampled')
      return nPair(VIEW_OF[side], set, (weight * beta) / set.events.length, temperature, { onLogits });
    // The Fisher information is of the likelihoods themselves, so it takes no β.
    const uniforms = Float32Array.from(set.events, () => random.float());
    return nPair(VIEW_OF[side], set, weight / ids.length, temperature, { uniforms });
  });
}
