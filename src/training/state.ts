import * as tf from '@tensorflow/tfjs';
import { InputError } from '../core/errors';
import type { DownstreamScore, Flat, Growth } from '../core/learner';
import { packRows, unpackRows, type PackedRows } from '../core/packed-rows';
import type { OptimiserState } from './optimiser';
import { mapTree, release, tensorsIn } from './tensor-tree';

/** A cell of a score matrix. Tasks count from 1, and `afterTask` 0 is the untrained model. */
export interface Cell {
  afterTask: number;
  onTask: number;
  metric: string;
  value: number;
}

/** A measurement within a task. `position` is in tasks: 1.5 is half way through the second. */
export interface CurvePoint {
  step: number;
  position: number;
  onTask: number;
  metric: string;
  value: number;
}

export type Measurement = Cell | CurvePoint | DownstreamScore;

/** All that there is to a run. It is whole at every yield of the loop, so resuming is loading it. */
export interface RunState {
  /** `updated` is a finished run that has been given one more task, and has not scored it yet. */
  phase: 'untrained' | 'updated' | 'training' | 'consolidating';
  /** These three count from 0. */
  task: number;
  epoch: number;
  batch: number;
  steps: number;
  weights: Flat;
  optimiser: OptimiserState | null;
  /** The best epoch of this task, with the state that must stay in step with its weights. */
  best: ({ score: number; weights: Flat } & Partial<Pick<RunState, 'kept' | 'optimiser'>>) | null;
  /** What each method has kept, by its name. */
  kept: Record<string, unknown>;
  /** The last task that `beforeTask` was called for. */
  begun?: number;
  /** With λ = auto, the latest choice. */
  tuned?: { task: number; lambda: number };
  measurements: Measurement[];
}

const FORMAT = 2;

/** A state with its tensors read back, fit for `postMessage`, IndexedDB or a file. */
export interface SavedState {
  format: number;
  state: Omit<RunState, 'weights' | 'optimiser' | 'best' | 'measurements'> & {
    weights: SavedTensor;
    /** The optimiser's state, SGD's too. */
    adam: unknown;
    /** Format 1 has them unpacked. */
    measurements: PackedRows | Measurement[];
  };
}

interface SavedTensor {
  tensorShape: number[];
  values: Float32Array;
}

export function initialState(weights: Float32Array): RunState {
  const position = { task: 0, epoch: 0, batch: 0, steps: 0 };
  return {
    phase: 'untrained',
    ...position,
    weights: tf.tensor1d(weights),
    optimiser: null,
    best: null,
    kept: {},
    measurements: [],
  };
}

/** Changes a state in one go, and frees the tensors that it no longer holds. */
export function commit(state: RunState, changes: Partial<RunState>, measurements: Measurement[] = []): void {
  const held = (): unknown[] => [state.weights, state.optimiser, state.best, state.kept];
  const before = held();
  Object.assign(state, changes);
  state.measurements.push(...measurements);
  release(before, held());
}

/** Lays out anew the weights, and all other state of their shape. New places there are 0: nothing has mattered yet. */
export async function grow(state: RunState, { places, fresh }: Growth): Promise<void> {
  const grown = new Map<unknown, Float32Array>();
  const spread = async (tensor: tf.Tensor, into: Float32Array): Promise<Float32Array> => {
    (await tensor.data<'float32'>()).forEach((value, i) => (into[places[i]] = value));
    return into;
  };
  for (const tensor of tensorsIn([state.kept, state.optimiser]))
    if (tensor.size === places.length) grown.set(tensor, await spread(tensor, new Float32Array(fresh.length)));
  const weights = tf.tensor1d(await spread(state.weights, fresh));
  const replace = (node: object): unknown =>
    node instanceof tf.Tensor ? (grown.has(node) ? tf.tensor1d(grown.get(node) as Float32Array) : node) : undefined;
  commit(state, { weights, ...(mapTree({ kept: state.kept, optimiser: state.optimiser }, replace) as object) });
}

export async function saveState({ measurements, optimiser, ...others }: RunState): Promise<SavedState> {
  const rest = { ...others, adam: optimiser };
  const saved = new Map<unknown, SavedTensor>();
  for (const tensor of tensorsIn(rest)) {
    saved.set(tensor, { tensorShape: tensor.shape, values: await tensor.data<'float32'>() });
  }
  const state = mapTree(rest, (node) => saved.get(node)) as SavedState['state'];
  return { format: FORMAT, state: { ...state, measurements: packRows(measurements) } };
}

export function loadState({ format, state: { measurements, adam, ...rest } }: SavedState): RunState {
  if (format > FORMAT) throw new InputError('This run was saved by a newer version of Forgetting Lab.');
  const isTensor = (node: object): node is SavedTensor => 'tensorShape' in node;
  const state = mapTree({ ...rest, optimiser: adam }, (node) =>
    isTensor(node) ? tf.tensor(node.values, node.tensorShape) : undefined,
  );
  return { best: null, ...(state as Omit<RunState, 'best'>), measurements: unpackRows(measurements) };
}
