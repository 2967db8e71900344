// EWC on the previous task alone, in task t:  L + (λ / 2) F_(t−1) (θ − θ*_(t−1))²

import { quadraticPull } from '../../compute/kernels/optimiser';
import { defineMethod } from '../../training/method';
import { HISTORY_REPEATS } from '../shared/citations';
import { addTask, EWC_FAMILY, type QuadraticPenalty } from '../shared/quadratic-penalty';
import { lambda } from '../shared/settings';

const settings = { lambda };

export default defineMethod<typeof settings, QuadraticPenalty>({
  ...EWC_FAMILY,
  name: 'ewc-previous',
  title: 'Previous-task EWC',
  summary: 'EWC with a penalty for the previous task only.',
  citation: HISTORY_REPEATS,
  settings,
  consolidate: (at) => addTask(at, 0),
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept, settings.lambda),
});
