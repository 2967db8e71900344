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

export interface Preset {
  summary: string;
  /** The dataset that it is meant for. Without one, it runs on the simulated world. */
  needs?: string;
  strategies: string[];
  settings: SettingValues;
}

const strategies = ['ft', 'full'];

export const presets: Record<string, Preset> = {
  playground: {
    summary: 'a tiny model on the simulated world, in seconds',
    strategies,
    settings: {
      tasks: 5,
      shift: 0.9,
      dim: 16,
      history: 3,
      dropout: 0.1,
      epochs: 6,
      batch: 128,
      learningRate: 0.03,
      lambda: 10,
      alpha: 0.9,
      buffer: 400,
    },
  },
  classroom: {
    summary: "a small model on a real dataset's 500 busiest entities",
    needs: 'ICEWS14',
    strategies,
    settings: {
      topEntities: 500,
      tasks: 6,
      dim: 32,
      history: 5,
      dropout: 0.2,
      epochs: 5,
      batch: 256,
      learningRate: 0.01,
      lambda: 3,
      alpha: 0.9,
      buffer: 1500,
    },
  },
};

const modelChoice = {
  model: {
    label: 'Model',
    help: 'The network that learns, and forgets.',
    default: 'renet',
    choices: Object.fromEntries(models.map(({ name, title }) => [name, title])),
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

export function poseProblem(dataset: GraphDataset | undefined, settings: SettingValues, seed: number): Problem {
  const stream = cutIntoTasks(dataset ?? simulatedWorld(settings), valuesFor(streamSettings, settings), seed);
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
