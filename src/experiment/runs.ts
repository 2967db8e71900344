import { InputError } from '../core/errors';
import { checkLimit } from '../core/limits';
import { AUTO, type Setting, type Settings, type SettingValues, type Value } from '../core/settings';
import type { Dataset } from '../datasets/dataset';
import type { KnownMethod } from '../methods';
import { trainingSettings } from '../training/settings';
import type { Experiment } from './experiment';
import type { Lab } from './lab';
import { labOf } from './labs';
import { digestOf, usedAmong, versionOf, type Plugin } from './plugins/plugin';
import { methodSettings } from './settings';
import { obstacle, strategyOf, strategyOfRun, type Strategy } from './strategies';

export interface RunSpec {
  /** Unique within an experiment, and fit for a file name. */
  id: string;
  lab?: string;
  strategy: string;
  seed: number;
  /** Only those that this run reads. */
  settings: SettingValues;
  /** The dataset's checksum; absent for the simulated world. */
  data?: string;
  /** All of its experiment's, if it uses any. */
  plugins?: Plugin[];
}

/** The plug-ins whose code a run needs. */
export const codeOf = (run: RunSpec): Plugin[] =>
  usedAmong(run.plugins, [run.strategy], [run.settings[labOf(run).modelKey]]);

/** Tells apart two versions of a plug-in. */
export const codeInWords = (run: RunSpec): string[] =>
  codeOf(run).flatMap((code) => (code.source ? `code ${versionOf(code)}` : []));

/** Of such a run, only the tasks and the scores are known. */
export const isOutside = (run: RunSpec): boolean => codeOf(run).some(({ source }) => !source);

export const isPortable = ({ settings }: RunSpec): boolean => settings.arithmetic === 'portable';

/** The same run with no method, for whatever depends only on its data and its model. */
export const withoutMethods = (run: RunSpec): RunSpec =>
  strategyOfRun(run).baseline ? run : { ...run, strategy: 'ft' };

function problemSettings(lab: Lab, simulated: boolean, model: Value): Settings {
  return { ...lab.dataSettings(simulated), ...lab.modelSettings(model) };
}

function settingsRead({ methods, baseline }: Strategy, experiment: Experiment, model: Value): [string, Setting][] {
  const lab = labOf(experiment);
  if (methods.some(({ isOutside }) => isOutside)) {
    const decidesScoring = ([key, setting]: [string, Setting]): boolean =>
      'choices' in setting &&
      new Set(Object.keys(setting.choices).map((value) => lab.scoringKey?.({ [key]: value }))).size > 1;
    return [
      ...Object.entries(lab.dataSettings(!experiment.data)),
      ...Object.entries(lab.modelSettings(model)).filter(decidesScoring),
    ];
  }
  const groups: Settings[] = [
    problemSettings(lab, !experiment.data, model),
    baseline ? {} : trainingSettings,
    ...methods.map(methodSettings),
  ];
  return [...new Map(groups.flatMap((group) => Object.entries(group)))].filter(([key]) => !lab.ignores?.includes(key));
}

export function variedSettings({ settings }: Experiment): string[] {
  return Object.keys(settings).filter((key) => settings[key].length > 1);
}

/** The grid's points for one strategy. A setting that it ignores adds none. */
function gridFor(strategy: string, experiment: Experiment): SettingValues[] {
  const chosen = strategyOf(strategy, labOf(experiment));
  const { modelKey, check } = labOf(experiment);
  return (chosen.baseline ? [strategy] : experiment.settings[modelKey]).flatMap((model) => {
    let points: SettingValues[] = [chosen.baseline ? { epochs: 0, curvePoints: 0 } : {}];
    for (const [key, { onlyWith }] of settingsRead(chosen, experiment, model)) {
      const values = key === modelKey ? [model] : experiment.settings[key];
      checkLimit('runs', points.length * values.length, `The grid of ${variedSettings(experiment).join(', ')}`);
      const isRead = (point: SettingValues): boolean => !onlyWith || point[onlyWith[0]] === onlyWith[1];
      points = points.flatMap((point) =>
        isRead(point) ? values.map((value) => ({ ...point, [key]: value })) : [point],
      );
    }
    for (const point of points) check?.(point);
    return points.flatMap((point): SettingValues[] =>
      point.lambda === AUTO
        ? experiment.settings.lambdaStart.map((lambdaStart) => ({ ...point, lambdaStart }))
        : [point],
    );
  });
}

/** A grid leaves out the points at which a strategy cannot run, unless that is all of them. */
function runnablePoints(strategy: string, experiment: Experiment): SettingValues[] {
  const [lab, all] = [labOf(experiment), gridFor(strategy, experiment)];
  const points = all.filter((point) => !obstacle(strategy, lab, point));
  if (points.length > 0) return points;
  throw new InputError(
    `The strategy ${strategy} ${obstacle(strategy, lab, all[0])}. Leave it out, or change that setting.`,
  );
}

/** What tells a run from those that differ in some settings, fit for a file name. A model's name may hold a slash. */
export function nameByValues({ settings, seed }: Pick<RunSpec, 'settings' | 'seed'>, keys: string[]): string {
  const safe = (value: Value): Value =>
    typeof value === 'string' ? encodeURIComponent(value).replaceAll('*', '%2A') : value;
  return [...keys.filter((key) => key in settings).map((key) => `${key}=${safe(settings[key])}`), `seed=${seed}`].join(
    '_',
  );
}

/** An experiment's runs, seed by seed, so that a first comparison is whole as early as can be. */
export function expand(experiment: Experiment): RunSpec[] {
  const varied = variedSettings(experiment);
  const points = experiment.strategies.flatMap((strategy) =>
    runnablePoints(strategy, experiment).map((settings) => ({ strategy, settings })),
  );
  const count = points.length * experiment.seeds.length;
  checkLimit('runs', count, `This experiment, with ${count.toLocaleString('en')} runs,`);
  return experiment.seeds.flatMap((seed) =>
    points.map(({ strategy, settings }) => {
      const id = `${strategy}_${nameByValues({ settings, seed }, varied)}`;
      const run = { id, lab: experiment.lab, strategy, seed, settings, data: experiment.data?.checksum };
      const extended = { ...run, plugins: experiment.plugins };
      return codeOf(extended).length > 0 ? extended : run;
    }),
  );
}

export function mayDownload(runs: RunSpec[], dataset?: Dataset): boolean {
  return runs.some((run) => labOf(run).mayDownload?.(run.settings, dataset));
}

export const hasEmbeddings = (run: RunSpec): boolean =>
  Boolean(labOf(run).exports?.embeddings) && !strategyOfRun(run).baseline;

function keyOver(run: RunSpec, settings: Settings): string {
  const values = Object.entries(settings).flatMap(([key, { addedLater, default: usual }]): unknown[] => {
    if (!addedLater) return [run.settings[key]];
    return (run.settings[key] ?? usual) === usual ? [] : [`${key}=${run.settings[key]}`];
  });
  return JSON.stringify([run.data ?? labOf(run).name, run.seed, values]);
}

function keyWith(run: RunSpec, methods: KnownMethod[]): string {
  const own = methods.map((method) => method.name + (method.digest ?? '') + keyOver(run, methodSettings(method)));
  return problemKey(run) + keyOver(run, trainingSettings) + own.join('');
}

/** Runs with the same key have the same tasks, split the same way. */
export function streamKey(run: RunSpec): string {
  return keyOver(run, labOf(run).dataSettings(!run.data));
}

/** Runs with the same key have the same tasks and Learner. */
export function problemKey(run: RunSpec): string {
  const lab = labOf(run);
  const model = run.settings[lab.modelKey];
  return (
    keyOver(run, problemSettings(lab, !run.data, model)) + usedAmong(run.plugins, [], [model]).map(digestOf).join()
  );
}

/** Runs with the same key take the same time for an example. One with no epochs is not timed on training. */
export function timingKey(run: RunSpec): string {
  return `${problemKey({ ...run, seed: 0 })}${run.settings.epochs === 0 ? 'untrained' : run.settings.batch}`;
}

/** Runs with the same key learn the first task alike. Only a method that has `beforeTask` acts in it, and a plug-in may. */
export function firstTaskKey(run: RunSpec): string {
  return keyWith(
    run,
    strategyOfRun(run).methods.filter(({ beforeTask, digest }) => digest ?? beforeTask),
  );
}

/** Runs with the same key give the same result, whichever experiment they are in. */
export function runKey(run: RunSpec): string {
  return keyWith(run, strategyOfRun(run).methods) + String(run.settings.lambdaStart ?? '');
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
