// The user's actions, as functions from one state to the next. An invalid one throws, and changes nothing.
import { InputError } from '../../core/errors';
import type { SettingValues } from '../../core/settings';
import type { Dataset } from '../../datasets/dataset';
import {
  amend,
  dataName,
  firstExperiment,
  presetExperiment,
  withoutUnusedPlugins,
  withPlugins,
  type Changes,
  type Experiment,
} from '../../experiment/experiment';
import { factsOf, labOf, presetFor } from '../../experiment/labs';
import type { LessonsView, Page } from '../../experiment/links/address';
import { MOST_PINS, type LabView } from '../../experiment/links/lab-view';
import { superseded } from '../../experiment/plugins/plugin';
import { expand, runKey, type RunSpec } from '../../experiment/runs';
import { allSettings } from '../../experiment/settings';
import { isKnown, obstacle } from '../../experiment/strategies';
import { checkStudy, designStudy, studySeedsOf } from '../../experiment/studies';
import { designSweep, firstSweep, pointOf, sweepOf, type Sweep } from '../../experiment/sweep-design';
import type { LessonPosition } from '../../teaching/course/position';
import { checked, defaultSetup, isSameData, type PageState, type Setup } from './state';

export type Change = (state: PageState) => PageState;

const SWEEP_SEEDS = [0, 1, 2];

const set =
  (values: Partial<PageState>): Change =>
  (state) => ({ ...state, ...values });

export const goTo = (page: Page): Change => set({ page });

// The Lab

/** Shows the latest task again, or a new result would look unfinished. New data clears the pins and the view. */
export function inLab(state: PageState, lab: Setup): PageState {
  const [before, now] = [state.lab.experiment, lab.experiment];
  const { [now.lab]: _, ...otherLabs } = { ...state.otherLabs, [before.lab]: state.lab };
  if (!isSameData(before, now)) return { ...state, lab, otherLabs, view: {}, pins: [] };
  const pins = now.data || dataName(before) === dataName(now) ? state.pins : [];
  return { ...state, lab, otherLabs, pins, view: { ...state.view, task: undefined } };
}

export const showInLab =
  (setup: Setup): Change =>
  (state) => ({ ...inLab(state, setup), page: 'Lab' });

export const editLab =
  (changes: Changes): Change =>
  (state) =>
    inLab(state, checked(withoutUnusedPlugins(amend(state.lab.experiment, changes)), state.lab.dataset));

export const applyPreset = (name: string): Change => editLab({ settings: presetExperiment(name).settings });

export const switchLab =
  (lab: string): Change =>
  (state) =>
    lab === state.lab.experiment.lab ? state : inLab(state, state.otherLabs[lab] ?? defaultSetup(lab));

/** The Lab on other data, with the settings of the preset that suits it, and then some `changes`. */
function onOtherData(
  state: PageState,
  next: Dataset | undefined,
  preset: Experiment,
  changes: SettingValues = {},
): PageState {
  const { experiment, dataset } = state.lab;
  const { settings: presetSettings } = withPlugins(preset, experiment.plugins);
  const start = preset.lab === experiment.lab ? { ...experiment, data: undefined, settings: presetSettings } : preset;
  const [{ settings: usual }] = expand(preset);
  const lab = labOf(start);
  const keepsMain = (dataset && next) || start.strategies.some((name) => obstacle(name, lab, usual));
  // The choice of pretrained model does not depend on the data.
  const isKept = (key: string): boolean =>
    'isModel' in allSettings(start)[key] || Boolean(keepsMain && lab.mainSettings?.includes(key));
  const kept = Object.keys(start.settings).filter((key) => key in experiment.settings && isKept(key));
  const settings = { ...Object.fromEntries(kept.map((key) => [key, experiment.settings[key]])), ...changes };
  return showInLab(checked(amend(start, { settings }), next))(state);
}

/** With no dataset, chooses the simulated data. */
export const chooseData =
  (next?: Dataset): Change =>
  (state) => {
    const { experiment } = state.lab;
    if (next?.checksum === experiment.data?.checksum) return showInLab(checked(experiment, next))(state);
    // Settings that suit the simulated world do not suit a real dataset, nor the other way round.
    const preset = next ? presetExperiment(presetFor(factsOf(next))) : firstExperiment({ lab: experiment.lab });
    return onOtherData(state, next, preset);
  };

/** For a lab with several simulated datasets. Between two that one preset suits, the settings stay. */
export const chooseSimulation =
  (choice: string): Change =>
  (state) => {
    const { experiment } = state.lab;
    const { key, presets } = labOf(experiment).simulations ?? { key: '', presets: {} };
    const isAlike = !experiment.data && presets[experiment.settings[key][0]] === presets[choice];
    if (isAlike) return editLab({ settings: { [key]: choice } })(state);
    return onOtherData(state, undefined, presetExperiment(presets[choice]), { [key]: choice });
  };

export const changeView =
  (changes: LabView): Change =>
  (state) => ({ ...state, view: { ...state.view, ...changes } });

/** `specs` are the runs of one card. */
export const togglePin =
  (specs: RunSpec[]): Change =>
  (state) => {
    const keyOf = (runs: RunSpec[]): string => runs.map(runKey).join();
    const others = state.pins.filter((pin) => keyOf(expand(pin)) !== keyOf(specs));
    if (others.length < state.pins.length) return { ...state, pins: others };
    if (others.length === MOST_PINS) throw new InputError(`The Lab keeps ${MOST_PINS} pins at most. Unpin one first.`);
    const pin = {
      ...withoutUnusedPlugins(pointOf(state.lab.experiment, specs[0])),
      seeds: specs.map(({ seed }) => seed),
    };
    return { ...state, pins: [...others, pin] };
  };

/** Trains the experiment here, and leaves the results that came from a file as they are. */
export const detachFromFile =
  (part: 'lab' | 'study'): Change =>
  (state) => ({ ...state, [part]: { ...state[part], keys: undefined, origin: undefined, waitsForClick: false } });

// The Studies tab

/** Also switches to the study's lab, since the tab lists the open lab's studies. */
export const showStudy =
  (study: Setup): Change =>
  (state) => ({ ...switchLab(study.experiment.lab)(state), study, page: 'Studies' });

/** On the Studies tab if it is a study or has the shape of a sweep, and else in the Lab. */
export function show(setup: Setup): Change {
  const axes = sweepOf(setup.experiment, setup.axes)?.axes.map(({ key }) => key);
  return setup.experiment.study || axes ? showStudy({ ...setup, axes }) : showInLab({ ...setup, axes });
}

function withStudy(state: PageState, experiment: Experiment, { dataset }: Setup, axes?: string[]): PageState {
  const study = { ...checked(experiment, dataset), axes };
  checkStudy(study.experiment);
  return { ...state, study };
}

const seedsOr = ({ seeds }: Experiment, usual: number[]): number[] => (seeds.length > 1 ? seeds : usual);
const keysIn = ({ axes }: Sweep): string[] => axes.map(({ key }) => key);

export const startStudy =
  (name: string): Change =>
  (state) => {
    const { experiment } = state.lab;
    const seeds = seedsOr(experiment, studySeedsOf(experiment));
    return withStudy(state, { ...withoutUnusedPlugins(designStudy(name, experiment)), seeds }, state.lab);
  };

/** The sweep that is on show, or else the first, at the Lab's settings. */
export const startSweep: Change = (state) => {
  const [{ experiment }, { study }] = [state.lab, state];
  const shown =
    study?.axes && study.experiment.lab === experiment.lab ? sweepOf(study.experiment, study.axes) : undefined;
  const fits =
    shown && isKnown(shown.strategy, labOf(experiment)) && shown.axes.every(({ key }) => key in experiment.settings)
      ? sweepOf(designSweep(shown, experiment), keysIn(shown))
      : undefined;
  const sweep = fits ?? firstSweep(experiment);
  const seeds = seedsOr(experiment, SWEEP_SEEDS);
  return withStudy(state, { ...designSweep(sweep, experiment), seeds }, state.lab, keysIn(sweep));
};

/** A sweep's experiment, with the settings that it varies back at the Lab's values. */
export function sweepBase(
  { lab, otherLabs }: Pick<PageState, 'lab' | 'otherLabs'>,
  { experiment, axes = [] }: Setup,
): Experiment {
  const source =
    lab.experiment.lab === experiment.lab ? lab : (otherLabs[experiment.lab] ?? defaultSetup(experiment.lab));
  const { settings } = withPlugins(source.experiment, experiment.plugins);
  return amend(experiment, { settings: Object.fromEntries(axes.map((key) => [key, settings[key][0]])) });
}

export const changeSweep =
  (sweep: Sweep): Change =>
  (state) => {
    if (!state.study) return state;
    const experiment = designSweep(sweep, sweepBase(state, state.study));
    if (!sweepOf(experiment, keysIn(sweep)))
      throw new InputError('That strategy does not read both settings at all of these values.');
    return withStudy(state, experiment, state.study, keysIn(sweep));
  };

export const changeStudySeeds =
  (seeds: Changes['seeds']): Change =>
  (state) =>
    state.study ? withStudy(state, amend(state.study.experiment, { seeds }), state.study, state.study.axes) : state;

/** A cell of a sweep, beside the Lab's own strategies. */
export function cellOf({ lab }: PageState, study: Setup, spec: RunSpec): Setup {
  const beside = lab.experiment.lab === study.experiment.lab ? lab.experiment.strategies : [];
  const point = withPlugins(
    pointOf(study.experiment, spec),
    superseded(lab.experiment.plugins, study.experiment.plugins),
  );
  return checked(withoutUnusedPlugins(amend(point, { strategies: [...beside, spec.strategy] })), study.dataset);
}

// The other pages

/** With none, the list of lessons. */
export const showLesson = (position?: LessonPosition): Change => set({ position, page: 'Lessons' });
export const showLessons = (lessonsView?: LessonsView): Change =>
  set({ lessonsView, position: undefined, page: 'Lessons' });
export const showRuns = (ticked: string[]): Change => set({ ticked, page: 'Runs' });
export const showData = (details?: string): Change => set({ details, page: 'Data' });
export const setStudentSeed = (studentSeed: number | undefined): Change => set({ studentSeed });

/** Gives up on whatever is waiting for a dataset. */
export const stopWaiting: Change = (state) =>
  state.page === 'Lab'
    ? inLab(state, defaultSetup(state.lab.experiment.lab))
    : { ...state, [state.page === 'Studies' ? 'study' : 'position']: undefined };

function withDataset(state: PageState, checksum: string, dataset: Dataset | undefined): PageState {
  const revised = (setup: Setup): Setup =>
    setup.experiment.data?.checksum === checksum ? { ...setup, ...checked(setup.experiment, dataset) } : setup;
  const { lab, study, given, position, otherLabs, pins } = state;
  const now = revised(lab);
  return {
    ...state,
    lab: now,
    otherLabs: Object.fromEntries(Object.entries(otherLabs).map(([name, setup]) => [name, revised(setup)])),
    study: study && revised(study),
    given: given && revised(given),
    pins: now === lab ? pins : pins.map((pin) => ({ ...pin, data: now.experiment.data })),
    position: position?.needs?.checksum === checksum ? { ...position, dataset } : position,
  };
}

/** After a dataset is added or renamed. Whatever was waiting for it opens. */
export const datasetSaved =
  (dataset: Dataset): Change =>
  (state) =>
    withDataset(state, dataset.checksum, dataset);

/** A lab that used it goes back to its simulated data. */
export const datasetRemoved =
  (checksum: string): Change =>
  (state) => {
    const isOnIt = ({ experiment }: Setup): boolean => experiment.data?.checksum === checksum;
    const moved = isOnIt(state.lab) ? inLab(state, defaultSetup(state.lab.experiment.lab)) : state;
    const otherLabs = Object.fromEntries(Object.entries(moved.otherLabs).filter(([, setup]) => !isOnIt(setup)));
    return withDataset({ ...moved, otherLabs, details: undefined }, checksum, undefined);
  };
