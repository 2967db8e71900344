import type { Value } from '../core/settings';
import { SLIDERS } from '../methods/shared/settings';
import { amend, type Experiment } from './experiment';
import { labOf } from './labs';
import { expand, variedSettings, type RunSpec } from './runs';
import { settingsOf } from './settings';
import { strategyOf } from './strategies';

export interface Axis {
  key: string;
  values: Value[];
}

/** One strategy, over one setting or two. */
export interface Sweep {
  strategy: string;
  axes: Axis[];
}

/** Of a plug-in's method over its first setting, if the experiment has one, and else of EWC over λ. */
export function firstSweep(base: Experiment): Sweep {
  const own = labOf(base).pluginMethods?.find(({ name, isOutside }) => base.strategies.includes(name) && !isOutside);
  const [key] = own ? sweepableKeys(own.name, heldAtFirstValues(base)) : ['lambda'];
  return { strategy: own?.name ?? 'dewc', axes: [axisFor(key, base)] };
}

/** An axis with values worth trying first: every choice, or else the present value with its half and its double. */
export function axisFor(key: string, base: Experiment): Axis {
  const setting = settingsOf(labOf(base))[key];
  const [now] = base.settings[key];
  if (setting.sweep) return { key, values: setting.sweep };
  if (!('min' in setting)) return { key, values: 'choices' in setting ? Object.keys(setting.choices) : [now] };
  const near = [0.5, 1, 2].map((factor) => (setting.whole ? Math.ceil(factor * Number(now)) : factor * Number(now)));
  return { key, values: [...new Set(near)].filter((value) => value >= setting.min && value <= setting.max) };
}

/** The settings that a strategy reads: a plug-in's own, the sliders, then those with values to suggest, then the rest. */
export function sweepableKeys(strategy: string, base: Experiment): string[] {
  const [{ settings }] = expand({ ...base, strategies: [strategy] });
  const isFixed = (key: string): boolean => key in settings && !base.settings[key].includes(settings[key]);
  const all = settingsOf(labOf(base));
  const own = strategyOf(strategy, labOf(base)).methods.flatMap(({ ownKeys = {} }) => Object.values(ownKeys));
  const first = [...own, ...SLIDERS];
  const place = (key: string): number =>
    first.includes(key) ? first.indexOf(key) : first.length + Number(!all[key].sweep);
  return Object.keys(all)
    .filter((key) => key in settings && !isFixed(key) && all[key].sweep?.length !== 0)
    .sort((a, b) => place(a) - place(b));
}

export function heldAtFirstValues(experiment: Experiment): Experiment {
  return {
    ...experiment,
    settings: Object.fromEntries(Object.entries(experiment.settings).map(([key, [first]]) => [key, [first]])),
  };
}

export function designSweep({ strategy, axes }: Sweep, base: Experiment): Experiment {
  return amend(heldAtFirstValues(base), {
    strategies: [strategy],
    settings: Object.fromEntries(axes.map(({ key, values }) => [key, values])),
  });
}

/** The sweep that an experiment is, along some settings, if it has the shape of one. */
export function sweepOf(experiment: Experiment, keys = variedSettings(experiment)): Sweep | undefined {
  const { study, strategies, settings } = experiment;
  if (study || strategies.length > 1 || keys.length < 1 || keys.length > 2 || keys[0] === keys[1]) return undefined;
  const sweepable = sweepableKeys(strategies[0], heldAtFirstValues(experiment));
  const fits =
    keys.every((key) => sweepable.includes(key)) && variedSettings(experiment).every((key) => keys.includes(key));
  return fits ? { strategy: strategies[0], axes: keys.map((key) => ({ key, values: settings[key] })) } : undefined;
}

/** The one point of an experiment that a run is at. */
export function pointOf(experiment: Experiment, { strategy, settings }: RunSpec): Experiment {
  // A baseline's own values of these are none that a person can choose.
  const forced = strategyOf(strategy, labOf(experiment)).baseline
    ? [labOf(experiment).modelKey, 'epochs', 'curvePoints']
    : [];
  const chosen = Object.entries(settings).filter(([key]) => !forced.includes(key));
  return amend(heldAtFirstValues(experiment), { strategies: [strategy], settings: Object.fromEntries(chosen) });
}
