import * as tf from '@tensorflow/tfjs';
import { realData } from '../scripts/product';
import { readPaths } from '../src/cli/given-files';
import { enableRelaxedSimd } from '../src/cli/relaxed-simd';
import { alignColumns } from '../src/cli/table';
import { startBackend } from '../src/compute/backend';
import { runToEnd, startRun } from '../src/continual/loop';
import type { Run } from '../src/continual/run';
import { release } from '../src/continual/state';
import { trainStep } from '../src/continual/step';
import { evenBatches } from '../src/core/arrays';
import { Random } from '../src/core/random';
import { finish } from '../src/core/work';
import { presetExperiment } from '../src/experiment/experiment';
import { Problems } from '../src/experiment/problems';
import { expand } from '../src/experiment/runs';
import { median } from './median';
import { peerProblem, timePeer } from './pytorch';

const ROUNDS = 3;

/** Every step of a run, with its shuffling and batching and nothing else, which is what the peer times. */
function timeSteps(run: Run): { msPerStep: number; tensorCounts: Set<number> } {
  const state = startRun(run);
  const tensorCounts = new Set<number>();
  const began = performance.now();
  for (const [task, { train }] of run.tasks.entries()) {
    for (let epoch = 0; epoch < Number(run.settings.epochs); epoch++) {
      for (const batch of evenBatches(new Random(task, epoch).shuffled(train), Number(run.settings.batch))) {
        trainStep(run, state, batch).dispose();
        tensorCounts.add(tf.memory().numTensors);
      }
    }
  }
  const msPerStep = (performance.now() - began) / state.steps;
  release(state);
  return { msPerStep, tensorCounts };
}

async function timeRun(run: Run): Promise<number> {
  const began = performance.now();
  const state = startRun(run);
  await finish(runToEnd(run, state));
  release(state);
  return (performance.now() - began) / 1000;
}

export async function stepBenchmark(): Promise<void> {
  const folder = realData('tkg/icews14');
  if (!folder)
    return console.log('\nThe classroom benchmark is skipped: set FORGETTING_LAB_DATA to a folder with tkg/icews14.');
  enableRelaxedSimd();
  const variant = await startBackend('wasm');
  const dataset = await readPaths([folder]);
  const problems = new Problems();
  problems.load(dataset);
  const [ft, full] = expand({ ...presetExperiment('classroom'), data: dataset });
  const noPeer = peerProblem();

  const times = { step: [[], []] as number[][], run: [[], []] as number[][] };
  const counts = new Set<number>();
  for (let round = 0; round < ROUNDS; round++) {
    const { msPerStep, tensorCounts } = timeSteps(await problems.runOf(ft));
    times.step[0].push(msPerStep);
    for (const count of tensorCounts) counts.add(count);
    if (!noPeer) times.step[1].push(timePeer(folder, ft).msPerStep);
    times.run[0].push(await timeRun(await problems.runOf(full)));
    if (!noPeer) times.run[1].push(timePeer(folder, full).seconds);
  }

  const row = (name: string, samples: number[][]): string[] => {
    const [ours, theirs] = samples.map(median);
    return [name, ours.toFixed(1), ...(noPeer ? ['–', '–'] : [theirs.toFixed(1), `${(ours / theirs).toFixed(2)}×`])];
  };
  console.log(`\nclassroom on ICEWS14, one thread, medians of ${ROUNDS}`);
  console.log(
    alignColumns([
      ['', variant, 'PyTorch', 'ratio'],
      row('a training step of ft (ms)', times.step),
      row('a whole run of full (s)', times.run),
    ]),
  );
  console.log(`Live tensors after each step: ${[...counts].join(', ')}`);
  if (noPeer) console.log(`PyTorch is skipped: ${noPeer}.`);
}
