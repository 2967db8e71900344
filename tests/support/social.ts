import { finish } from '../../src/core/work';
import { Memo } from '../../src/experiment/memo';
import { strategyOf } from '../../src/experiment/strategies';
import { readDataset } from '../../src/labs/readers';
import { socialPresets } from '../../src/labs/social/presets';
import { createSocialProblem } from '../../src/labs/social/problem';
import { given } from './files';

export const readAny = (files, earlier, options = {}) => readDataset(given(files), { options }, earlier);

const TINY = {
  ...socialPresets['social-playground'].settings,
  eventsPerTask: 40,
  dim: 8,
  epochs: 2,
  batch: 16,
  buffer: 30,
  curvePoints: 1,
  pretrainPairs: 20,
};
const memo = new Memo();

/** A short run on the simulated society, or on a dataset. */
export async function socialRun(strategy, changes = {}, { dataset, seed = 0, host } = {}) {
  const settings = { ...TINY, ...changes };
  const { stream, ...problem } = await finish(createSocialProblem(dataset, settings, seed, { host, memo }));
  return { ...problem, stream, tasks: stream.tasks, methods: strategyOf(strategy).methods, settings, seed };
}
