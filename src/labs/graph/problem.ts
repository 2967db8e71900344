import { dropout } from '../../compute/parameters';
import { valuesFor, type SettingValues } from '../../core/settings';
import type { Problem } from '../../experiment/lab';
import { calendarSettings, type Calendar } from '../../io/calendar';
import type { GraphDataset } from './data/graph';
import { simulateEvents, simulationSettings } from './data/simulated';
import { cutIntoTasks, eventsOf, streamSettings, type Stream } from './data/stream';
import { withUpdates } from './data/updates';
import { modelOf } from './models';
import { filterSettings } from './models/filter';
import type { Model, Scorer } from './models/model';
import { countsByTask, openWorld, worldSettings } from './models/open-world';
import { indexQueries, type Queries } from './models/queries';
import { rankingLearner, type RankingLearner } from './models/ranking-learner';
import { withScoring } from './models/scoring';

export interface GraphProblem extends Problem {
  stream: Stream;
  learner: RankingLearner;
  model: Model;
  calendar: Calendar;
  scorerFor(queries: Queries): Scorer;
}

export function simulatedWorld(settings: SettingValues): GraphDataset {
  const { tasks, shift } = valuesFor({ ...streamSettings, ...simulationSettings }, settings);
  return simulateEvents(tasks, shift);
}

export function streamOf(given: GraphDataset | undefined, settings: SettingValues, seed: number): Stream {
  const [dataset, values] = [given ?? simulatedWorld(settings), valuesFor(streamSettings, settings)];
  const stream = withUpdates(cutIntoTasks(dataset, values, seed), dataset, values, seed);
  if (settings.world !== 'open') return stream;
  // An open world knows nothing of later tasks, their lengths included.
  const first = (stream.isForecast ? stream.tasks[0].train : eventsOf(stream.tasks[0])).toSorted();
  return { ...stream, taskLength: stream.times[first[first.length - 1]] - stream.times[first[0]] + 1 };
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
  const seen = countsByTask(stream, world);
  const grows =
    world === 'open' ||
    seen.some(({ entities, relations }) => entities + relations > seen[0].entities + seen[0].relations);
  const learner = grows ? openWorld(stream, seen, scorerFor, learnerFor) : learnerFor(indexQueries(stream));
  const { forecasts } = stream;
  return {
    stream,
    triples: stream,
    forecasts,
    learner: withScoring(learner, stream, settings),
    model,
    scorerFor,
    calendar: valuesFor(calendarSettings, settings),
  };
}

export function eventInWords(stream: Stream, event: number): string[] {
  const { subjects, relations, objects, entityNames, relationNames } = stream;
  return [entityNames[subjects[event]], relationNames[relations[event]], entityNames[objects[event]]];
}
