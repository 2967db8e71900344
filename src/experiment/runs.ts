import { trainingSettings } from '../continual/run';
import { strategyOf, type Contender } from '../labs/strategies';
import { checkLimit } from '../core/limits';
import type { Settings, SettingValues, Value } from '../core/settings';
import { dataSettings, modelOf, modelSettings } from '../labs/temporal-graph';
import type { Experiment } from './experiment';

export interface RunSpec {
  /** Unique within an experiment, and fit for a file name. */
  id: string;
  strategy: string;
  seed: number;
  /** Only those that this run reads. */
  settings: SettingValues;
  /** The dataset's checksum; absent for the simulated world. */
  data?: string;
}

function problemSettings(simulated: boolean, values: SettingValues): Settings {
  return { ...dataSettings(simulated), ...modelSettings([modelOf(values)]) };
}

function settingsRead({ methods, baseline }: Contender, simulated: boolean, model: Value): string[] {
  const own = methods.flatMap((method) => Object.keys(method.settings));
  return [
    ...new Set([
      ...Object.keys({ ...problemSettings(simulated, { model }), ...(!baseline && trainingSettings) }),
      ...own,
    ]),
  ];
}

export function variedSettings({ settings }: Experiment): string[] {
  return Object.keys(settings).filter((key) => settings[key].length > 1);
}

/** The grid's points for one strategy. A setting that it ignores adds none. */
function gridFor(strategy: string, experiment: Experiment): SettingValues[] {
  const contender = strategyOf(strategy);
  return (contender.baseline ? [strategy] : experiment.settings.model).flatMap((model) => {
    let points: SettingValues[] = [contender.baseline ? { epochs: 0, curvePoints: 0 } : {}];
    for (const key of settingsRead(contender, !experiment.data, model)) {
      const values = key === 'model' ? [model] : experiment.settings[key];
      checkLimit('runs', points.length * values.length, `The grid of ${variedSettings(experiment).join(', ')}`);
      points = points.flatMap((point) => values.map((value) => ({ ...point, [key]: value })));
    }
    return points;
  });
}

/** An experiment's runs, seed by seed, so that a first comparison is whole as early as can be. */
export function expand(experiment: Experiment): RunSpec[] {
  const varied = variedSettings(experiment);
  const points = experiment.strategies.flatMap((strategy) =>
    gridFor(strategy, experiment).map((settings) => ({ strategy, settings })),
  );
  const count = points.length * experiment.seeds.length;
  checkLimit('runs', count, `This experiment, with ${count.toLocaleString('en')} runs,`);
  return experiment.seeds.flatMap((seed) =>
    points.map(({ strategy, settings }) => {
      const marks = varied.filter((key) => key in settings).map((key) => `${key}=${settings[key]}`);
      return {
        id: [strategy, ...marks, `seed=${seed}`].join('_'),
        strategy,
        seed,
        settings,
        data: experiment.data?.checksum,
      };
    }),
  );
}

function keyOver(run: RunSpec, settings: Settings): string {
  return JSON.stringify([run.data, run.seed, Object.keys(settings).map((key) => run.settings[key])]);
}

/** Runs with the same key have the same tasks, split the same way. */
export function streamKey(run: RunSpec): string {
  return keyOver(run, dataSettings(!run.data));
}

/** Runs with the same key have the same tasks and Learner. */
export function problemKey(run: RunSpec): string {
  return keyOver(run, problemSettings(!run.data, run.settings));
}

/** Runs with the same key go at the same pace. */
export function paceKey(run: RunSpec): string {
  return `${problemKey({ ...run, seed: 0 })}${run.settings.batch}`;
}

/** Runs with the same key learn the first task alike, since no method acts before the second. */
export function firstTaskKey(run: RunSpec): string {
  return problemKey(run) + keyOver(run, trainingSettings);
}

/** Runs with the same key give the same result, whichever experiment they are in. */
export function runKey(run: RunSpec): string {
  return (
    firstTaskKey(run) +
    strategyOf(run.strategy)
      .methods.map((method) => method.name + keyOver(run, method.settings))
      .join('')
  );
}

/** `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** Runs are dealt out in turn, each round starting one shard later, so that no shard gets every run of a slow strategy. */
export function shardOf(runs: RunSpec[], { index, count }: Shard): RunSpec[] {
  return runs.filter((_, place) => (place + Math.floor(place / count)) % count === index - 1);
}
