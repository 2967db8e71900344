// A software adapter says nothing of time, so the GPU's work is held to what can be counted.
import * as tf from '@tensorflow/tfjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startBackend } from '../../src/compute/backend';
import { device } from '../../src/compute/program';
import { evenBatches } from '../../src/core/arrays';
import { finish } from '../../src/core/work';
import { strategyOf } from '../../src/experiment/strategies';
import temporalGraph from '../../src/labs/graph';
import { randomEvents } from '../../src/labs/graph/data/random-events';
import { createGraphProblem } from '../../src/labs/graph/problem';
import { checkFit } from '../../src/runtime/measure-cost';
import { consolidateTask, startRun, trainTask } from '../../src/training/loop';
import { trainStep } from '../../src/training/step';
import { release } from '../../src/training/tensor-tree';
import { inBrowser } from '../support/backends';
import { countGpuCalls } from '../support/gpu-counts';
import { tinyRun } from '../support/tiny';

async function step(run, state, batch) {
  trainStep(run, state, batch).dispose();
  await device().flush();
}

describe.runIf(inBrowser)('on WebGPU', () => {
  test.each(['ft', 'full', 'blend'])(
    'a step of %s is one submit of 60 dispatches at most, and reads and compiles nothing',
    async (strategy) => {
      await startBackend('webgpu');
      const run = tinyRun(strategy, { epochs: 1, curvePoints: 0 });
      const state = startRun(run);
      await finish(trainTask(run, state));
      await finish(consolidateTask(run, state));
      const [first, ...rest] = evenBatches(run.tasks[1].train, 13);
      await step(run, state, first);
      const counted = countGpuCalls();
      for (const batch of rest) {
        await step(run, state, batch);
        const { dispatches, ...others } = counted();
        expect(others).toMatchObject({ submits: 1, reads: 0, compiles: 0 });
        expect(dispatches).toBeGreaterThan(30);
        expect(dispatches).toBeLessThanOrEqual(60);
      }
      release(state);
    },
  );

  test("ICEWS18's size is within a device's default limits", async () => {
    const { requestDevice } = GPUAdapter.prototype;
    const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
    const grids = [];
    onTestFinished(() => vi.restoreAllMocks());
    vi.spyOn(GPUAdapter.prototype, 'requestDevice').mockImplementation(function () {
      return requestDevice.call(this);
    });
    // Every buffer and binding is checked by the device, but the work would take minutes here. The benchmark does it.
    vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroups').mockImplementation(function (...grid) {
      grids.push(...grid);
      dispatchWorkgroups.call(this, 1, 0);
    });
    await startBackend('webgpu');
    expect(device().capacity.tensor).toBe(2 ** 27);

    const settings = { tasks: 2, dim: 100, history: 10, batch: 512 };
    const { stream, learner } = createGraphProblem(randomEvents(23_033, 100_000), settings, 0);
    const run = { learner, tasks: stream.tasks, methods: strategyOf('ewc').methods, settings, seed: 0 };
    checkFit(run, temporalGraph, Infinity);
    const state = { ...startRun(run), task: 1 };
    state.kept = { ewc: { stiffness: tf.zerosLike(state.weights), anchors: state.weights } };
    await step(run, state, run.tasks[1].train.subarray(0, 512));
    await finish(learner.ranks(state.weights, run.tasks[1].test.subarray(0, 512)));
    await device().flush();
    expect(Math.max(...grids)).toBeGreaterThan(30_000);
    expect(Math.max(...grids)).toBeLessThanOrEqual(65_535);
    release(state);
  });
});
