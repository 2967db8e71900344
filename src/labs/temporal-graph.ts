import { valuesFor, type Settings, type SettingValues } from '../core/settings';
import type { GraphDataset } from '../data/graph';
import { SIMULATED_NAME, simulateEvents, simulationSettings } from '../data/simulated-events';
import { cutIntoTasks, streamSettings, type Stream } from '../data/stream';
import { models } from '../models';
import { filterSettings } from '../models/filter';
import { dropout, type Model, type Scorer } from '../models/model';
import { openWorld, SPLIT_METRICS, withSplitScores, worldSettings } from '../models/open-world';
import { indexQueries, type Queries } from '../models/queries';
import { RANKING_METRICS, rankingLearner, type RankingLearner } from '../models/ranking-learner';
import type { Lab, Problem } from './lab';

const modelChoice = {
  model: {
    label: 'Model',
    help: 'The network that learns, and forgets.',
    default: 'renet',
    choices: Object.fromEntries(models.filter(({ untrained }) => !untrained).map(({ name, title }) => [name, title])),
  },
} satisfies Settings;

function modelOf(settings: SettingValues): Model {
  return models.find(({ name }) => name === valuesFor(modelChoice, settings).model) as Model;
}

export interface GraphProblem extends Problem {
  stream: Stream;
  learner: RankingLearner;
}

function simulatedWorld(settings: SettingValues): GraphDataset {
  const { tasks, shift } = valuesFor({ ...streamSettings, ...simulationSettings }, settings);
  return simulateEvents(tasks, shift);
}

export function streamOf(dataset: GraphDataset | undefined, settings: SettingValues, seed: number): Stream {
  return cutIntoTasks(dataset ?? simulatedWorld(settings), valuesFor(streamSettings, settings), seed);
}

export function poseProblem(dataset: GraphDataset | undefined, settings: SettingValues, seed: number): GraphProblem {
  const stream = streamOf(dataset, settings, seed);
  const model = modelOf(settings);
  const { world, ...ranking } = valuesFor({ dropout, ...filterSettings, ...worldSettings }, settings);
  const scorerFor = (queries: Queries): Scorer => model.build(queries, valuesFor(model.settings, settings));
  const learnerFor = (queries: Queries): RankingLearner => rankingLearner(queries, scorerFor(queries), ranking);
  const learner = world === 'open' ? openWorld(stream, scorerFor, learnerFor) : learnerFor(indexQueries(stream));
  return { stream, triples: stream, learner: world === 'closed' ? learner : withSplitScores(learner, stream) };
}

export function eventInWords(
  { subjects, relations, objects, entityNames, relationNames }: Stream,
  event: number,
): string[] {
  return [entityNames[subjects[event]], relationNames[relations[event]], entityNames[objects[event]]];
}

export const temporalGraph: Lab = {
  name: 'temporal-graph',
  title: 'Temporal graph',
  paper: 'History Repeats',
  metrics: { ...RANKING_METRICS, ...SPLIT_METRICS },
  splits: Object.keys(SPLIT_METRICS),
  watched: ['mrr'],
  simulatedName: SIMULATED_NAME,
  presets: { simulated: 'playground', real: 'classroom' },
  studySeeds: [0, 1, 2, 3, 4],
  offers: 'triples',
  ignores: ['alignment'],
  hallmark: { key: 'filter', inWords: (values) => `${values.join(', ')} ranks` },
  modelKey: 'model',
  dataSettings: (simulated) => ({ ...(simulated && simulationSettings), ...streamSettings }),
  modelSettings(model) {
    const chosen = model === undefined ? models : [modelOf({ model })];
    return Object.assign(
      { ...modelChoice },
      ...chosen.map(({ settings }) => settings),
      filterSettings,
      worldSettings,
    ) as Settings;
  },
  lighter: (culprit) => `${{ weights: 'dim', batch: 'batch', scoring: 'history' }[culprit]}, or set topEntities lower`,
  simulate: simulatedWorld,
  async *pose(dataset, settings, seed) {
    yield;
    return poseProblem(dataset as GraphDataset | undefined, settings, seed);
  },
};
