// A run's last weights as a safetensors file. docs/elsewhere.md describes it.
import * as tf from '@tensorflow/tfjs';
import { version } from '../../package.json';
import { flatten } from '../clustering/vectors';
import type { Learner } from '../core/learner';
import type { TrainedModel } from '../core/prediction';
import type { Problem } from '../experiment/lab';
import { labOf } from '../experiment/labs';
import type { RunSpec } from '../experiment/runs';
import { writeSafetensors, type FloatTensor } from '../pretrained/safetensors';

function tensorsOf(learner: Learner, { weights, masks, prototypes }: TrainedModel): Record<string, FloatTensor> {
  const { shapes = { weights: [weights.length] }, classifier } = learner;
  const tensors: Record<string, FloatTensor> = {};
  let end = 0;
  for (const [name, shape] of Object.entries(shapes))
    tensors[name] = { shape, values: weights.subarray(end, (end += tf.util.sizeFromShape(shape))) };
  if (end !== weights.length) throw new Error(`The run has ${weights.length} weights, and its model has ${end}.`);
  if (masks) tensors.masks = { shape: [masks.length, masks[0].length], values: flatten(masks) };
  if (prototypes && classifier)
    tensors.prototypes = { shape: [classifier.outputs, prototypes.length / classifier.outputs], values: prototypes };
  return tensors;
}

export function modelFile(spec: RunSpec, problem: Problem, model: TrainedModel): Uint8Array {
  const [lab, { id: run, strategy, seed, settings, data = 'simulated' }] = [labOf(spec), spec];
  const metadata = {
    ...{ version, lab: lab.name, data, run, strategy, seed, settings },
    tasks: problem.stream.tasks.map(({ name }) => name),
    ...lab.exports?.modelMetadata?.(problem),
  };
  // The format allows only strings.
  const texts = Object.entries(metadata).map(([key, value]) => [key, JSON.stringify(value)] as const);
  return writeSafetensors(tensorsOf(problem.learner, model), Object.fromEntries(texts));
}
