import { finish } from '../../src/core/work';
import { readDataset } from '../../src/data/read';
import { Memo } from '../../src/labs/memo';
import { presets } from '../../src/labs/presets';
import { poseSocialProblem } from '../../src/labs/social-events/problem';
import { strategyOf } from '../../src/labs/strategies';
import { given } from './files';

export const readAny = (files, earlier, options) => readDataset(given(files), undefined, earlier, options);

const TINY = {
  ...presets['social-playground'].settings,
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
  const { stream, ...problem } = await finish(poseSocialProblem(dataset, settings, seed, { host, memo }));
  return { ...problem, stream, tasks: stream.tasks, methods: strategyOf(strategy).methods, settings, seed };
}
