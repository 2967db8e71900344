import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { expand } from '../../../src/experiment/runs';
import { Problems } from '../../../src/runtime/problems';
import '../../../src/labs';

export const TINY_CLASSES = {
  ...{ tasks: 3, width: 8, epochs: 2, batch: 16, examplesPerTask: 48, buffer: 18, curvePoints: 2 },
  ...{ generatorSteps: 3, generatorWidth: 4, generatorCode: 2, scenario: 'class' },
};

export const classSpec = (strategy, settings = {}, preset = 'points', seed = 0) =>
  expand(amend(presetExperiment(preset), { strategies: [strategy], seeds: [seed], settings }))[0];

function problemsOn(dataset, spec) {
  const problems = new Problems();
  problems.load(dataset);
  return [problems, { ...spec, data: dataset?.checksum }];
}

export function classProblem(settings, dataset, seed) {
  const [problems, spec] = problemsOn(dataset, classSpec('ft', settings, 'points', seed));
  return problems.of(spec);
}

export function classRun(strategy, settings, dataset) {
  const [problems, spec] = problemsOn(dataset, classSpec(strategy, { ...TINY_CLASSES, ...settings }));
  return problems.runOf(spec);
}

export const numbersDataset = (rows, labels) => ({
  kind: 'classification',
  checksum: JSON.stringify(rows),
  inputs: { form: 'numbers', columns: rows[0].map((_, i) => `x${i}`), values: Float32Array.from(rows.flat()) },
  classes: [...new Set(labels)].sort().map(String),
  labels: Uint16Array.from(labels),
});
