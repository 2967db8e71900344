// What a plug-in gets from 'forgetting-lab'.
import * as tf from '@tensorflow/tfjs';

export { tf };
export type { Ids } from '../core/arrays';
export type { Features, Flat, Learner, Logits, Task, Term } from '../core/learner';
export type { Random } from '../core/random';
export type { Setting, Settings } from '../core/settings';
export type { Work } from '../core/work';
export { defineModel, type Model } from '../labs/graph/models/model';
export { alpha, buffer, lambda } from '../methods/shared/settings';
export { defineMethod, type Context, type Method } from '../training/method';
