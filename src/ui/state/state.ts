import '../../labs';
import type { Dataset } from '../../datasets/dataset';
import { firstExperiment, onDataset, type DataReference, type Experiment } from '../../experiment/experiment';
import type { Origin } from '../../experiment/experiment-file';
import type { LessonsView, Page } from '../../experiment/links/address';
import type { LabView } from '../../experiment/links/lab-view';
import { NO_RULES, type Rules } from '../../experiment/links/rules';
import { expand } from '../../experiment/runs';
import { withGrid } from '../../experiment/studies';
import type { RunKeys } from '../../persistence/archive';
import type { LessonPosition } from '../../teaching/course/position';

/** An experiment to run. */
export interface Setup {
  experiment: Experiment;
  /** Absent for simulated data, and while the experiment's dataset is not in this browser. */
  dataset?: Dataset;
  /** It came by a link and would download a model, so it waits for a click. */
  waitsForClick?: boolean;
  /** Where its results are kept, and what made them, if they came from a file or another version. */
  keys?: RunKeys;
  origin?: Origin;
  /** The settings that a sweep varies: across, then down. */
  axes?: string[];
}

/** All that decides what the page shows. The address and the browser's history are written from it. */
export interface PageState {
  /** It is undefined until the first address has been read. */
  page?: Page;
  rules: Rules;
  /** The teacher's experiment, if the rules fix any of its values. */
  given?: Setup;
  /** Derived from the student's name. */
  studentSeed?: number;
  lab: Setup;
  view: LabView;
  /** Each is one strategy at one point, on the Lab's data. */
  pins: Experiment[];
  /** Each other lab's last setup, for switching back. */
  otherLabs: Record<string, Setup>;
  /** False until the Lab has been shown, so that a link to another page does not start it training. */
  isLabStarted: boolean;
  study?: Setup;
  position?: LessonPosition;
  lessonsView?: LessonsView;
  /** The ids of the experiments that are ticked on the Runs page. */
  ticked: string[];
  /** The checksum of the dataset whose details the Data page shows. */
  details?: string;
}

export const defaultSetup = (lab?: string): Setup => ({ experiment: firstExperiment({ lab }) });

export const firstState = (): PageState => ({
  rules: NO_RULES,
  lab: defaultSetup(),
  view: {},
  pins: [],
  otherLabs: {},
  isLabStarted: false,
  ticked: [],
});

export const lacksData = ({ experiment, dataset }: Setup): boolean => experiment.data !== undefined && !dataset;

/** An experiment with its dataset, if that is here. Throws if it cannot be run. */
export function checked(experiment: Experiment, dataset: Dataset | undefined): Setup {
  const whole = dataset ? onDataset(experiment, dataset) : experiment;
  expand(whole);
  return { experiment: whole.data && !dataset ? whole : withGrid(whole, dataset), dataset };
}

export const isSameData = (a: Experiment, b: Experiment): boolean =>
  a.lab === b.lab && a.data?.checksum === b.data?.checksum;

/** The dataset that the page on show is waiting for, if any. */
export function neededData({ page, lab, study, position }: PageState): DataReference | undefined {
  if (page === 'Lessons') return position?.dataset ? undefined : position?.needs;
  const setup = page === 'Lab' ? lab : page === 'Studies' ? study : undefined;
  return setup && lacksData(setup) ? setup.experiment.data : undefined;
}

/** An assignment is done on the student's own seed, and a teacher's link may ask for one everywhere. */
export const needsName = ({ page, rules, position, studentSeed }: PageState): boolean =>
  studentSeed === undefined && (rules.hasOwnSeeds || (page === 'Lessons' && 'questions' in (position?.lesson ?? {})));

export const ownSeedOf = ({ rules, studentSeed }: PageState): number | undefined =>
  rules.hasOwnSeeds ? studentSeed : undefined;
