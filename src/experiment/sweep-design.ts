import type { Value } from '../core/settings';
import { strategyOf } from '../labs/strategies';
import { allSettings, amend, type Experiment } from './experiment';
import { expand, variedSettings, type RunSpec } from './runs';

export interface Axis {
  key: string;
  values: Value[];
}

/** One strategy, over one setting or two. */
export interface Sweep {
  strategy: string;
  axes: Axis[];
}

const USUAL_VALUES: Record<string, Value[]> = {
  lambda: [0.1, 1, 3, 10, 30, 100],
  alpha: [0.3, 0.5, 0.7, 0.9],
  buffer: [0, 100, 400, 1000, 3000],
  betaE: [0.1, 0.3, 0.5, 0.7, 0.9],
  alignment: [0, 0.3, 1, 3, 10],
  shift: [0, 0.5, 0.9, 1],
};

/** These describe the data or the display, and are no choice to be tuned. */
const NOT_SWEPT = ['window', 'timeUnit', 'startDate', 'curvePoints'];

export const FIRST_SWEEP: Sweep = { strategy: 'dewc', axes: [{ key: 'lambda', values: USUAL_VALUES.lambda }] };

/** An axis with values worth trying first: every choice, or else the present value with its half and its double. */
export function axisFor(key: string, base: Experiment): Axis {
  const setting = allSettings[key];
  const [now] = base.settings[key];
  if (key in USUAL_VALUES) return { key, values: USUAL_VALUES[key] };
  if (!('min' in setting)) return { key, values: 'choices' in setting ? Object.keys(setting.choices) : [now] };
  const near = [0.5, 1, 2].map((factor) => (setting.whole ? Math.ceil(factor * Number(now)) : factor * Number(now)));
  return { key, values: [...new Set(near)].filter((value) => value >= setting.min && value <= setting.max) };
}

/** The settings that a strategy reads, its own first. */
export function sweepableKeys(strategy: string, base: Experiment): string[] {
  const [{ settings }] = expand({ ...base, strategies: [strategy] });
  const isFixed = (key: string): boolean => key in settings && !base.settings[key].includes(settings[key]);
  const keys = Object.keys(allSettings).filter((key) => key in settings && !isFixed(key) && !NOT_SWEPT.includes(key));
  return [
    ...Object.keys(USUAL_VALUES).filter((key) => keys.includes(key)),
    ...keys.filter((key) => !(key in USUAL_VALUES)),
  ];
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
  const forced = strategyOf(strategy).baseline ? ['model', 'epochs', 'curvePoints'] : [];
  const chosen = Object.entries(settings).filter(([key]) => !forced.includes(key));
  return amend(heldAtFirstValues(experiment), { strategies: [strategy], settings: Object.fromEntries(chosen) });
}
