// Turns a lesson's step into the runs that it needs.
import { InputError } from '../../core/errors';
import { AUTO, type SettingValues } from '../../core/settings';
import { amend, type Experiment } from '../../experiment/experiment';
import { experimentFrom } from '../../experiment/experiment-file';
import { labOf } from '../../experiment/labs';
import type { Plugin } from '../../experiment/plugins/plugin';
import { expand, runKey, type RunSpec } from '../../experiment/runs';
import { allSettings } from '../../experiment/settings';
import { strategyOf } from '../../experiment/strategies';
import { filled } from './formula';
import type { AnyStep, Head, Lesson } from './schema';

/** What a student has set in a step: its sliders, and `strategy` where it offers a choice. */
export type StepInputs = SettingValues;

interface PlannedRun {
  name: string;
  title: string;
  /** One for each seed. */
  specs: RunSpec[];
}

export interface Plan {
  runs: PlannedRun[];
  /** Those that all the runs start from. */
  settings: SettingValues;
  /** The same runs as one experiment, to take to the Lab. Its grid may hold a few more. */
  experiment: Experiment;
}

const MOST_RUNS = 8;

/** The run of the method that a student writes. */
export const OWN_RUN = 'mine';

export const firstValues = ({ settings }: Experiment): SettingValues =>
  Object.fromEntries(Object.entries(settings).map(([key, [value]]) => [key, value]));

export const drawsLambda = ({ show }: AnyStep): boolean => show.includes('valleys') || show.includes('strengths');

function checkInputs({ sliders, choose }: AnyStep, { strategy, ...settings }: StepInputs): void {
  const withoutSlider = sliders.find((key) => !Object.hasOwn(allSettings(), key) || !('stops' in allSettings()[key]));
  if (withoutSlider !== undefined) throw new InputError(`The setting ${withoutSlider} has no slider.`);
  if (strategy !== undefined && !choose?.from.includes(String(strategy)))
    throw new InputError(`This step does not offer the strategy ${strategy}.`);
  const stray = Object.keys(settings).find((key) => !sliders.includes(key));
  if (stray !== undefined) throw new InputError(`This step has no slider for ${stray}.`);
}

/** A step with code has its own run only once that code has been loaded as `plugin`. */
export function planStep(lesson: Head, step: AnyStep, inputs: StepInputs, plugin?: Plugin): Plan {
  checkInputs(step, inputs);
  if (Object.keys(step.runs).length > MOST_RUNS) throw new InputError(`A step has ${MOST_RUNS} runs at most.`);
  const { strategy: chosen, ...sliders } = inputs;
  // A step with a preset of its own starts afresh, on simulated data.
  const inherited: Partial<Head> = step.preset ? { preset: step.preset } : lesson;
  const { experiment: base } = experimentFrom(
    {
      preset: inherited.preset,
      data: inherited.data,
      seeds: step.seeds ?? inherited.seeds,
      settings: { ...inherited.settings, ...step.settings, ...sliders },
    },
    plugin && [plugin],
  );
  const settings = firstValues(base);
  const over = Object.keys(sliders).find((key) => Number(settings[key]) > step.limits[key]);
  if (over) throw new InputError(`In this step, ${allSettings()[over].label} may be ${step.limits[over]} at most.`);
  if (settings.lambda === AUTO && drawsLambda(step))
    throw new InputError('This step draws λ itself, so it needs a number, not auto.');
  if (plugin && plugin.methods.length !== 1) throw new InputError('The code must define one method.');
  const all: AnyStep['runs'] = {
    ...step.runs,
    ...(plugin && { [OWN_RUN]: { strategy: plugin.methods[0].name, title: 'Your method' } }),
  };
  const own = Object.entries(all).map(([name, run]) => {
    const strategy = name === step.choose?.run ? String(chosen ?? run.strategy) : run.strategy;
    const experiment = amend(base, { strategies: [strategy], settings: run.settings });
    const title = filled(run.title ?? strategyOf(strategy).title, { settings: firstValues(experiment) });
    return { name, title, specs: expand(experiment) };
  });
  const specs = own.map((run) => run.specs[0]);
  const trained = specs.filter(({ strategy }) => !strategyOf(strategy, labOf(base)).baseline);
  const valuesOf = (key: string): SettingValues[string][] => trained.flatMap(({ settings }) => settings[key] ?? []);
  const keys = Object.keys(base.settings).filter((key) => trained.some((spec) => key in spec.settings));
  const grid = Object.fromEntries(keys.map((key) => [key, valuesOf(key)]));
  const strategies = specs.map(({ strategy }) => strategy);
  return { runs: own, settings, experiment: specs.length > 0 ? amend(base, { strategies, settings: grid }) : base };
}

/** Every input of a step, as its plan has it if the student has set none. */
export function startingInputs({ choose, runs, sliders }: AnyStep, { settings }: Plan): StepInputs {
  return {
    ...(choose && { strategy: runs[choose.run].strategy }),
    ...Object.fromEntries(sliders.map((key) => [key, settings[key]])),
  };
}

export const titleOf = (lesson: Head, step: AnyStep): string =>
  step.title.includes('[[') ? filled(step.title, { settings: planStep(lesson, step, {}).settings }) : step.title;

/** For each run that an earlier step showed, the last task that it was shown after. The others would give the answer away. */
export function shownBefore(lesson: Lesson, index: number): Map<string, number> {
  const shown = new Map<string, number>();
  for (const step of lesson.steps.slice(0, index)) {
    for (const spec of planStep(lesson, step, {}).runs.flatMap(({ specs }) => specs))
      shown.set(runKey(spec), Math.max(shown.get(runKey(spec)) ?? 0, step.after ?? Infinity));
  }
  return shown;
}
