import { dropout } from '../../compute/parameters';
import { valuesFor, type SettingValues } from '../../core/settings';
import type { Problem } from '../../experiment/lab';
import type { GraphDataset } from './data/graph';
import { simulateEvents, simulationSettings } from './data/simulated';
import { cutIntoTasks, streamSettings, type Stream } from './data/stream';
import { modelOf } from './models';
import { filterSettings } from './models/filter';
import type { Model, Scorer } from './models/model';
import { openWorld, withSplitScores, worldSettings } from './models/open-world';
import { indexQueries, type Queries } from './models/queries';
import { rankingLearner, type RankingLearner } from './models/ranking-learner';

export interface GraphProblem extends Problem {
  stream: Stream;
  learner: RankingLearner;
}

export function simulatedWorld(settings: SettingValues): GraphDataset {
  const { tasks, shift } = valuesFor({ ...streamSettings, ...simulationSettings }, settings);
  return simulateEvents(tasks, shift);
}

export function streamOf(dataset: GraphDataset | undefined, settings: SettingValues, seed: number): Stream {
  return cutIntoTasks(dataset ?? simulatedWorld(settings), valuesFor(streamSettings, settings), seed);
}

export function createGraphProblem(
  dataset: GraphDataset | undefined,
  settings: SettingValues,
  seed: number,
  models?: Model[],
): GraphProblem {
  const stream = streamOf(dataset, settings, seed);
  const model = modelOf(settings, models);
  const { world, ...ranking } = valuesFor({ dropout, ...filterSettings, ...worldSettings }, settings);
  const scorerFor = (queries: Queries): Scorer => model.build(queries, valuesFor(model.settings, settings));
  const learnerFor = (queries: Queries): RankingLearner => rankingLearner(queries, scorerFor(queries), ranking);
  const learner = world === 'open' ? openWorld(stream, scorerFor, learnerFor) : learnerFor(indexQueries(stream));
  return { stream, triples: stream, learner: world === 'closed' ? learner : withSplitScores(learner, stream) };
}

export function eventInWords(stream: Stream, event: number): string[] {
  const { subjects, relations, objects, entityNames, relationNames } = stream;
  return [entityNames[subjects[event]], relationNames[relations[event]], entityNames[objects[event]]];
}
