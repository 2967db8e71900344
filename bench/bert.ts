// A step of the fine-tuned BERT. PyTorch gets the texts that the lab's steps read, and has no heads to train.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { realData } from '../scripts/product';
import { readData } from '../src/cli/data';
import { nodeHost } from '../src/cli/node/host';
import { enableRelaxedSimd } from '../src/cli/node/relaxed-simd';
import { alignColumns } from '../src/cli/table';
import { startBackend } from '../src/compute/backend';
import { evenBatches, type Ids } from '../src/core/arrays';
import { Random } from '../src/core/random';
import { amend, presetExperiment } from '../src/experiment/experiment';
import { expand, type RunSpec } from '../src/experiment/runs';
import type { SocialProblem } from '../src/labs/social/problem';
import { Problems } from '../src/runtime/problems';
import { startRun } from '../src/training/loop';
import { trainStep } from '../src/training/step';
import { release } from '../src/training/tensor-tree';
import { inScratch } from './command';
import { figure, takingTurns } from './median';
import { pythonProblem, runPeer } from './pytorch';
import '../src/labs';

const ROUNDS = 3;
const DATA = ['event2mind', 'conceptnet', 'storycommonsense-hail', 'quora'];
const ALL_LAYERS = 6;

/** The mean step in ms: ours, PyTorch's on one padded batch, and PyTorch's on a batch for each length of text. */
async function race(problems: Problems, spec: RunSpec, part: 'pre-training' | 'tasks'): Promise<number[]> {
  const run = await problems.runOf(spec);
  const { learner, stream } = (await problems.of(spec)) as SocialProblem;
  const batchesOf = (ids: Ids): Ids[] => evenBatches(ids, Number(spec.settings.batch));
  const batches =
    part === 'tasks'
      ? stream.tasks.map(({ train }) => batchesOf(train)[0])
      : batchesOf(new Random('bench').shuffled(stream.pairs)).slice(0, stream.tasks.length);

  const read: string[][] = [];
  const { states } = learner.encoder;
  const ours = (): number => {
    const [state, began] = [startRun(run), performance.now()];
    for (const batch of batches) trainStep(run, state, batch).dispose();
    const ms = (performance.now() - began) / batches.length;
    release(state);
    return ms;
  };
  // The first round warms up, and notes the texts.
  learner.encoder.states = (weights, texts, ...rest) => (read.push(texts), states(weights, texts, ...rest));
  ours();
  learner.encoder.states = states;

  const peer = (padding: string) => (): number =>
    inScratch((folder) => {
      writeFileSync(join(folder, 'texts.json'), JSON.stringify(read));
      const flags = [spec.settings.tunedModel, spec.settings.tunedLayers, join(folder, 'texts.json'), padding];
      return runPeer('bench/peers/time_bert.py', flags.map(String)).ms_per_step;
    });
  return takingTurns(ROUNDS, [ours, peer('padded'), peer('unpadded')]);
}

export async function bertBenchmark(): Promise<void> {
  const folder = realData('events');
  const problem = folder ? pythonProblem('torch, transformers') : 'set FORGETTING_LAB_DATA to a folder with events';
  if (!folder || problem) return console.log(`\nThe fine-tuned BERT is not raced against PyTorch: ${problem}.`);
  enableRelaxedSimd();
  await startBackend('wasm');
  const { dataset: data } = await readData(
    DATA.map((name) => join(folder, name)),
    {},
  );
  const problems = new Problems(nodeHost());
  problems.load(data);

  const preset = presetExperiment('social-similarity');
  const table = [['layers trained', 'step of', 'Wasm', 'PyTorch', 'ratio', 'PyTorch, unpadded', 'ratio']];
  for (const tunedLayers of [...preset.settings.tunedLayers, ALL_LAYERS]) {
    const [spec] = expand({ ...amend(preset, { strategies: ['ft'], settings: { tunedLayers } }), data });
    for (const part of ['pre-training', 'tasks'] as const) {
      const [ours, ...peers] = await race(problems, spec, part);
      const beside = peers.flatMap((peer) => [figure(peer, 0), figure(ours / peer, 2, '×')]);
      table.push([String(tunedLayers), part, figure(ours, 0), ...beside]);
    }
  }
  console.log(`\nA step of social-similarity on one thread, in ms, medians of ${ROUNDS}\n${alignColumns(table)}`);
}
