import type { Value } from '../../core/settings';
import { allSettings, amend, type Experiment } from '../../experiment/experiment';
import { expand } from '../../experiment/runs';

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
  shift: [0, 0.5, 0.9, 1],
};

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
  const keys = Object.keys(allSettings).filter((key) => key in settings && !isFixed(key));
  return [
    ...Object.keys(USUAL_VALUES).filter((key) => keys.includes(key)),
    ...keys.filter((key) => !(key in USUAL_VALUES)),
  ];
}

export function designSweep({ strategy, axes }: Sweep, base: Experiment): Experiment {
  const held = Object.entries(base.settings).map(([key, [first]]): [string, Value[]] => [key, [first]]);
  const swept = axes.map(({ key, values }): [string, Value[]] => [key, values]);
  return amend(base, { strategies: [strategy], settings: Object.fromEntries([...held, ...swept]) });
}
