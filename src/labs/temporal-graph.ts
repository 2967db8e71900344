import { valuesFor, type Settings, type SettingValues } from '../core/settings';
import type { GraphDataset } from '../data/graph';
import { simulateEvents, simulationSettings } from '../data/simulated-events';
import { cutIntoTasks, streamSettings, type Stream } from '../data/stream';
import { models } from '../models';
import { filterSettings } from '../models/filter';
import { dropout, type Model } from '../models/model';
import { indexQueries } from '../models/queries';
import { rankingLearner, type RankingLearner } from '../models/ranking-learner';

export { RANKING_METRICS as METRICS } from '../models/ranking-learner';
export const LAB = 'temporal-graph';

const modelChoice = {
  model: {
    label: 'Model',
    help: 'The network that learns, and forgets.',
    default: 'renet',
    choices: Object.fromEntries(models.filter(({ untrained }) => !untrained).map(({ name, title }) => [name, title])),
  },
} satisfies Settings;

export function modelOf(settings: SettingValues): Model {
  return models.find(({ name }) => name === valuesFor(modelChoice, settings).model) as Model;
}

export function dataSettings(simulated: boolean): Settings {
  return { ...(simulated && simulationSettings), ...streamSettings };
}

/** The settings that some models read, with those that choose and score them. */
export function modelSettings(chosen: Model[] = models): Settings {
  return Object.assign({ ...modelChoice }, ...chosen.map((model) => model.settings), filterSettings) as Settings;
}

/** What a run learns from and with. */
export interface Problem {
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

export function poseProblem(dataset: GraphDataset | undefined, settings: SettingValues, seed: number): Problem {
  const stream = streamOf(dataset, settings, seed);
  const queries = indexQueries(stream);
  const model = modelOf(settings);
  const scorer = model.build(queries, valuesFor(model.settings, settings));
  return { stream, learner: rankingLearner(queries, scorer, valuesFor({ dropout, ...filterSettings }, settings)) };
}

export function eventInWords(
  { subjects, relations, objects, entityNames, relationNames }: Stream,
  event: number,
): string[] {
  return [entityNames[subjects[event]], relationNames[relations[event]], entityNames[objects[event]]];
}
