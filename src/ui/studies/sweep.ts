import type { Value } from '../../core/settings';
import { allSettings, amend, type Experiment } from '../../experiment/experiment';
import { expand, variedSettings } from '../../experiment/runs';
import type { Chosen } from '../lab/useSetup';

export interface Axis {
  key: string;
  values: Value[];
}

/** One strategy, over one setting or two. */
export interface Sweep {
  strategy: string;
  axes: Axis[];
}

/** What the Studies tab shows. A sweep keeps the experiment that it began from, to hold the other settings at. */
export interface Investigation extends Chosen {
  sweep?: { design: Sweep; base: Experiment };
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

/** An experiment belongs on the Studies tab if it is a study, or has the shape of a sweep. */
export function asInvestigation(chosen: Chosen): Investigation | undefined {
  const { study, strategies, settings } = chosen.experiment;
  if (study) return chosen;
  const axes = variedSettings(chosen.experiment).map((key) => ({ key, values: settings[key] }));
  if (strategies.length > 1 || axes.length < 1 || axes.length > 2) return undefined;
  const base = heldAtFirstValues(chosen.experiment);
  const keys = sweepableKeys(strategies[0], base);
  return axes.every(({ key }) => keys.includes(key))
    ? { ...chosen, sweep: { design: { strategy: strategies[0], axes }, base } }
    : undefined;
}
