import * as tf from '@tensorflow/tfjs';
import { InputError } from '../../core/errors';
import { count } from '../../core/text';
import { codeOf, type RunSpec } from '../../experiment/runs';
import { TASK_DONE } from '../../training/loop';
import type { RunState } from '../../training/state';
import { tensorsIn } from '../../training/tensor-tree';

const besidesState = ({ weights, optimiser, best, kept }: RunState): number =>
  tf.memory().numTensors - tensorsIn([weights, optimiser, best, kept]).size;

/** Returns the function to call when a task has been learned or consolidated. It throws if a plug-in left tensors behind. */
export function leakCheck(spec: RunSpec, state: RunState): (milestone: string) => void {
  const files = codeOf(spec).map(({ name }) => name);
  const usual = besidesState(state);
  return (milestone) => {
    const leaked = files.length > 0 ? besidesState(state) - usual : 0;
    if (leaked <= 0) return;
    const advice =
      milestone === TASK_DONE
        ? 'in consolidate. Free those that it makes and does not return, as with tf.tidy'
        : 'while a task was learned. Look for tf.keep or tf.variable, and in settle for what it does not free';
    throw new InputError(`${files.join(' or ')} leaked ${count(leaked, 'tensor')} ${advice}.`);
  };
}
