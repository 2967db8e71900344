import * as tf from '@tensorflow/tfjs';
import { quadraticPull } from '../../compute/kernels/optimiser';
import type { Settings } from '../../core/settings';
import { TIE } from '../citations';
import { defineMethod } from '../method';
import type { Springs } from './ewc';

const settings = {
  l2: {
    label: 'L2 strength',
    help: "How firmly TIE's penalty holds every weight where it was.",
    default: 1,
    min: 0,
    max: 1e9,
  },
} satisfies Settings;

export default defineMethod<typeof settings, Springs>({
  name: 'l2',
  title: 'L2 anchor',
  kind: 'penalty',
  summary: 'Holds all weights alike, by their squared distance from those of the task before.',
  citation: TIE,
  settings,
  consolidate: ({ weights }) => ({ stiffness: tf.onesLike(weights), anchors: weights }),
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept, 2 * settings.l2),
});
