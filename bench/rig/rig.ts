// What is timed, the same in Node and in Chromium. Each rig is used for one measurement.
import * as tf from '@tensorflow/tfjs';
import { startBackend, type Backend } from '../../src/compute/backend';
import { device } from '../../src/compute/program';
import { evenBatches, type Ids } from '../../src/core/arrays';
import { Random } from '../../src/core/random';
import { finish } from '../../src/core/work';
import type { RunSpec } from '../../src/experiment/runs';
import type { GraphDataset } from '../../src/labs/graph/data/graph';
import { streamOf } from '../../src/labs/graph/problem';
import { Problems } from '../../src/runtime/problems';
import { consolidateTask, runToEnd, startRun } from '../../src/training/loop';
import type { Run } from '../../src/training/run';
import { loadState, saveState, type SavedState } from '../../src/training/state';
import { trainStep } from '../../src/training/step';
import { startStock, stockStep } from './stock';
import '../../src/labs';

async function seconds(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** Every `stride`th batch of a run of ft. */
function batchesOf(tasks: Run['tasks'], { settings }: RunSpec, stride: number): Ids[] {
  const epochs = Array.from({ length: Number(settings.epochs) }, (_, epoch) => epoch);
  return tasks
    .flatMap(({ train }) =>
      epochs.flatMap((epoch) => evenBatches(new Random(epoch).shuffled(train), Number(settings.batch))),
    )
    .filter((_, i) => i % stride === stride >> 1);
}

export class Rig {
  constructor(private readonly tfjsBinary?: string) {}

  /** The mean step in ms, with its batching and nothing else, which is what the peers time. */
  async step(spec: RunSpec, dataset: GraphDataset, stride: number): Promise<number> {
    const run = await this.runOf(spec, dataset);
    const [state, batches] = [startRun(run), batchesOf(run.tasks, spec, stride)];
    trainStep(run, state, batches[0]).dispose();
    return (
      (1000 * (await seconds(() => batches.forEach((batch) => trainStep(run, state, batch).dispose())))) /
      batches.length
    );
  }

  async stockStep(spec: RunSpec, dataset: GraphDataset, stride: number): Promise<number> {
    await startStock(this.tfjsBinary);
    const stream = streamOf(dataset, spec.settings, spec.seed);
    const [step, batches] = [stockStep(stream, spec.settings), batchesOf(stream.tasks, spec, stride)];
    step(batches[0].subarray(0, 16));
    return (1000 * (await seconds(() => batches.forEach(step)))) / batches.length;
  }

  async wholeRun(spec: RunSpec, dataset: GraphDataset): Promise<number> {
    const run = await this.runOf(spec, dataset);
    return seconds(() => finish(runToEnd(run, startRun(run))));
  }

  /** The state after an epoch of the first task, and that task's events as [e_s : e_o]. */
  async learned(spec: RunSpec, dataset: GraphDataset): Promise<{ saved: SavedState; points: Float32Array }> {
    const run = await this.runOf(spec, dataset);
    const state = startRun(run);
    for (const batch of batchesOf(run.tasks.slice(0, 1), spec, 1)) trainStep(run, state, batch).dispose();
    const { table, width, rows } = await run.learner.represent(state.weights, run.tasks[0].train);
    const points = new Float32Array(rows.length * width);
    rows.forEach((row, i) => points.set(table.subarray(row * width, (row + 1) * width), i * width));
    return { saved: await saveState({ ...state, optimiser: null }), points };
  }

  async consolidation(spec: RunSpec, dataset: GraphDataset, saved: SavedState): Promise<number> {
    const run = await this.runOf(spec, dataset);
    const state = loadState(saved);
    return seconds(() => finish(consolidateTask(run, state)));
  }

  /** One step's loss and the length of its change to the weights, on a device with default limits. */
  async oneStep(spec: RunSpec, dataset: GraphDataset, backend: Backend): Promise<number[]> {
    if (backend === 'webgpu') {
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = function (this: GPUAdapter) {
        return requestDevice.call(this);
      };
    }
    const run = await this.runOf(spec, dataset, backend);
    const state = startRun(run);
    const before = await state.weights.data();
    const loss = trainStep(run, state, run.tasks[run.tasks.length - 1].train.subarray(0, Number(spec.settings.batch)));
    await device().flush();
    const after = await state.weights.data<'float32'>();
    const moved = Math.sqrt(after.reduce((total, weight, i) => total + (weight - before[i]) ** 2, 0));
    await device().flush();
    const { numBytesAllocatedInGPU = NaN } = tf.memory() as { numBytesAllocatedInGPU?: number };
    return [(await loss.data())[0], moved, numBytesAllocatedInGPU / 1e6];
  }

  private async runOf(spec: RunSpec, dataset: GraphDataset, backend: Backend = 'wasm'): Promise<Run> {
    await startBackend(backend, { tfjsBinary: this.tfjsBinary });
    const problems = new Problems();
    problems.load(dataset);
    return problems.runOf(spec);
  }
}
