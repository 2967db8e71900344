import { InputError, quoted } from '../core/errors';
import type { Dataset } from '../datasets/dataset';
import { amend, type Experiment } from './experiment';
import type { StudyDesign } from './lab';
import { labOf, labs } from './labs';
import { expand } from './runs';

export const studiesOf = (owner: { lab?: string }): Record<string, StudyDesign> => labOf(owner).studies?.designs ?? {};

export const studySeedsOf = (owner: { lab?: string }): number[] => labOf(owner).studies?.seeds ?? [];

/** The first lab that has a study of this name. */
export function labWithStudy(name: string): string | undefined {
  return labs.all.find((lab) => Object.hasOwn(studiesOf({ lab: lab.name }), name))?.name;
}

export function studyOf(name: string, owner: { lab?: string }): StudyDesign {
  const own = studiesOf(owner);
  if (Object.hasOwn(own, name)) return own[name];
  const advice = Object.keys(own).length > 0 ? `Choose from ${Object.keys(own).join(', ')}.` : 'It has none.';
  throw new InputError(`There is no study ${quoted(name)} in the ${labOf(owner).name} lab. ${advice}`);
}

/** The settings whose values a study takes from its data. */
export function gridKeys({ study, lab }: Pick<Experiment, 'study' | 'lab'>): string[] {
  return Object.keys((study && studyOf(study, { lab }).grid?.(1)) ?? {});
}

/** Gives a study the grid that follows from its data, if it has none yet. */
export function withGrid({ lacksGrid, ...experiment }: Experiment, dataset?: Dataset): Experiment {
  if (!lacksGrid || !experiment.study) return experiment;
  const [{ settings, seed }] = expand(experiment);
  const taskSize = labOf(experiment).taskSize?.(dataset, settings, seed) ?? 0;
  return amend(experiment, { settings: studyOf(experiment.study, experiment).grid?.(taskSize) });
}

/** An experiment's data and settings, with a study's strategies and settings. */
export function designStudy(name: string, base: Experiment): Experiment {
  const { strategies, settings, grid } = studyOf(name, base);
  return { ...amend(base, { strategies, settings }), study: name, lacksGrid: grid !== undefined };
}

/** A study's figure has one line for each strategy, so nothing else may vary. */
export function checkStudy(experiment: Experiment): void {
  const { study, settings } = experiment;
  if (!study) return;
  const design = studyOf(study, experiment);
  const own = { ...design.settings, ...design.grid?.(1) };
  const varied = Object.keys(settings).find((key) => settings[key].length > 1 && !Array.isArray(own[key]));
  if (varied) throw new InputError(`The study ${study} takes one value of ${varied}, not several.`);
}
