import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { merge } from '../../../src/cli/commands/merge';
import { resolveExperiment } from '../../../src/cli/flags';
import { runExperiment } from '../../../src/cli/run-experiment';
import { readBack } from '../../../src/compute/kernel';
import { finish } from '../../../src/core/work';
import { expand } from '../../../src/experiment/runs';
import { readSafetensors } from '../../../src/pretrained/safetensors';
import { Problems } from '../../../src/runtime/problems';
import { withWeights } from '../../../src/runtime/with-weights';
import fixture from '../../fixtures/exported.json';
import { expectClose } from '../../support/close';
import { fileWith, scratch } from '../../support/command';
import { inProcessPool } from '../../support/in-process';

beforeEach(() => ['log', 'error'].forEach((stream) => vi.spyOn(console, stream).mockImplementation(() => undefined)));
afterEach(() => vi.restoreAllMocks());

/** Gives the ids of the runs that it trained. */
async function train(resolved, options) {
  const { pool, jobs } = inProcessPool(1);
  const { failures } = await runExperiment(resolved, options, () => pool);
  expect(failures).toEqual([]);
  return jobs.map(({ spec }) => spec.id);
}

const resolvedFor = ({ data, ...flags }) =>
  resolveExperiment(undefined, { ...flags, data: data ? [fileWith(data, fixture.files[data])] : undefined });

function metadataIn(bytes) {
  const header = JSON.parse(bytes.toString('utf8', 8, 8 + Number(bytes.readBigUint64LE())));
  return Object.fromEntries(Object.entries(header['__metadata__']).map(([key, text]) => [key, JSON.parse(text)]));
}

/** From a run that exports nothing. */
async function lastSnapshot(spec, dataset) {
  const { pool } = inProcessPool(1);
  let last;
  await pool.run({ spec, snapshotBytes: Infinity }, dataset, ({ snapshot }) => (last = snapshot ?? last));
  pool.close();
  return last;
}

async function outputsOf({ learner, stream, answers, data }, { masks, prototypes }, weights, id) {
  if (learner.logitsFor) return learner.logitsFor(weights, id);
  if (learner.vectors) return (await finish(learner.vectors(weights, 'combined', [stream.examples[id].text])))[0];
  const [{ classifier }, row] = [learner, stream.rowOf(id)];
  // The fixture numbers a table's rows in the file's order, in which x is 1000 + row².
  const own = id - row + data.inputs.values.indexOf(1000 + row ** 2) / data.inputs.columns.length;
  const means = prototypes && (() => tf.tensor(prototypes).reshape([classifier.outputs, -1]));
  const varied = classifier.varied({ masks, prototypes: means });
  const scores = await readBack(() => varied.scores(weights, classifier.inputsOf(Uint32Array.of(own))));
  return scores.subarray(0, (answers.names[stream.taskOf(id)] ?? answers.names[0]).length);
}

test.each(Object.entries(fixture.cases))("PyTorch gets the lab's outputs from the file: %s", async (_, wanted) => {
  const { preset, data, strategy, set } = wanted;
  const [resolved, out] = [await resolvedFor({ preset, data, strategies: [strategy], set }), scratch()];
  await train(resolved, { out, export: ['model'] });
  const [spec] = expand(resolved.experiment);
  const bytes = readFileSync(join(out, 'model', `${spec.id}.safetensors`));
  const tensors = [...readSafetensors(bytes, 'The file')];
  expect(Object.fromEntries(tensors.map(([name, { shape }]) => [name, shape]))).toEqual(wanted.shapes);
  expect(metadataIn(bytes)).toMatchObject({ ...wanted.metadata, strategy, seed: 0, settings: spec.settings });

  const snapshot = await lastSnapshot(spec, resolved.dataset);
  const parts = [snapshot.weights, ...(snapshot.masks ?? []), snapshot.prototypes ?? []];
  expect(tensors.flatMap(([, { values }]) => [...values()])).toEqual(parts.flatMap((part) => [...part]));
  const problems = new Problems();
  problems.load(resolved.dataset);
  const problem = await problems.of(spec);
  for (const [id, outputs] of Object.entries(wanted.outputs))
    expectClose(await withWeights(snapshot, (weights) => outputsOf(problem, snapshot, weights, Number(id))), outputs);
});

const modelsIn = (out) =>
  Object.fromEntries(readdirSync(join(out, 'model')).map((name) => [name, readFileSync(join(out, 'model', name))]));

test('shards and a finished folder give the same files, and only masks need a run to be trained again', async () => {
  const set = ['epochs=1', 'width=4', 'scenario=task', 'curvePoints=0'];
  const resolved = await resolvedFor({ preset: 'own-few', data: 'table.csv', strategies: ['ft', 'xdg'], set });
  const [shards, merged, late] = [[scratch(), scratch()], scratch(), scratch()];
  for (const [i, out] of shards.entries())
    await train(resolved, { out, export: ['model'], shard: { index: i + 1, count: 2 } });
  await merge(shards, { out: merged });
  expect(Object.keys(modelsIn(merged))).toEqual(['ft_seed=0.safetensors', 'xdg_seed=0.safetensors']);

  await train(resolved, { out: late });
  expect(existsSync(join(late, 'model'))).toBe(false);
  expect(await train(resolved, { out: late, export: ['model'] })).toEqual(['xdg_seed=0']);
  expect(await train(resolved, { out: late, export: ['model'] })).toEqual([]);
  expect(modelsIn(late)).toEqual(modelsIn(merged));

  for (const name of ['model/ft_seed=0.safetensors', 'state/ft_seed=0.weights']) rmSync(join(late, name));
  expect(await train(resolved, { out: late, export: ['model'] })).toEqual(['ft_seed=0']);
  expect(modelsIn(late)).toEqual(modelsIn(merged));
});
