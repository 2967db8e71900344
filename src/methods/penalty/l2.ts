// An L2 penalty:  L + c ‖θ − θ*‖²,  where θ* is the previous task's weights

import * as tf from '@tensorflow/tfjs';
import { quadraticPull } from '../../compute/kernels/optimiser';
import type { Settings } from '../../core/settings';
import { defineMethod } from '../../training/method';
import { TIE } from '../shared/citations';
import type { QuadraticPenalty } from '../shared/quadratic-penalty';

const settings = {
  l2: {
    label: 'L2 strength',
    help: "How strongly TIE's penalty pulls every weight back to its old value.",
    default: 1,
    min: 0,
    max: 1e9,
  },
} satisfies Settings;

export default defineMethod<typeof settings, QuadraticPenalty>({
  name: 'l2',
  title: 'L2 anchor',
  kind: 'penalty',
  summary: 'Penalises all weights alike, by their squared distance from those of the task before.',
  citation: TIE,
  settings,
  consolidate: ({ weights }) => ({ stiffness: tf.onesLike(weights), anchors: weights }),
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept, 2 * settings.l2),
});
