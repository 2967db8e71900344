import { mean } from '../../core/arrays';
import { InputError, quoted } from '../../core/errors';
import type { Dataset } from '../../data/dataset';
import type { GraphDataset } from '../../data/graph';
import { labOf, labs } from '../../labs';
import type { LabName } from '../../labs/lab';
import { streamOf } from '../../labs/temporal-graph';
import { amend, type Experiment } from '../experiment';
import { expand } from '../runs';
import { socialStudies } from './social-events';
import type { Study } from './study';
import { graphStudies } from './temporal-graph';

export { verdictOn, type StudyResult } from './study';

export const studies: Record<LabName, Record<string, Study>> = {
  'temporal-graph': graphStudies,
  'social-events': socialStudies,
};

/** The first lab that has a study of this name. */
export function labWithStudy(name: string): LabName | undefined {
  return Object.values(labs).find((lab) => Object.hasOwn(studies[lab.name], name))?.name;
}

export function studyOf(name: string, owner: { lab?: LabName }): Study {
  const own = studies[labOf(owner).name];
  if (Object.hasOwn(own, name)) return own[name];
  throw new InputError(
    `There is no study ${quoted(name)} in the ${labOf(owner).name} lab. Choose from ${Object.keys(own).join(', ')}.`,
  );
}

/** The settings whose values a study takes from its data. */
export function gridKeys({ study, lab }: Pick<Experiment, 'study' | 'lab'>): string[] {
  return Object.keys((study && studyOf(study, { lab }).grid?.(1)) ?? {});
}

/** Gives a study the grid that follows from its data, if it has none yet. */
export function withGrid({ lacksGrid, ...experiment }: Experiment, dataset?: Dataset): Experiment {
  if (!lacksGrid || !experiment.study) return experiment;
  const [{ settings, seed }] = expand(experiment);
  const { tasks } = streamOf(dataset as GraphDataset | undefined, settings, seed);
  const taskSize = mean(tasks.map(({ train }) => train.length));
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
