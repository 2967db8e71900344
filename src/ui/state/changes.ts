// What a person can do, as functions from one state to the next. One that is refused throws, and changes nothing.
import { InputError } from '../../core/errors';
import type { Dataset } from '../../datasets/dataset';
import { amend, firstExperiment, presetExperiment, type Changes, type Experiment } from '../../experiment/experiment';
import { labOf } from '../../experiment/labs';
import type { Page } from '../../experiment/links/address';
import { MOST_PINS, type LabView } from '../../experiment/links/lab-view';
import { expand, runKey, type RunSpec } from '../../experiment/runs';
import { allSettings } from '../../experiment/settings';
import { checkStudy, designStudy, studySeedsOf } from '../../experiment/studies';
import { designSweep, FIRST_SWEEP, pointOf, sweepOf, type Sweep } from '../../experiment/sweep-design';
import type { LessonPosition } from '../../teaching/lessons/position';
import { checked, isSameData, usualLab, type Chosen, type PageState } from './state';

export type Change = (state: PageState) => PageState;

const SWEEP_SEEDS = [0, 1, 2];

const set =
  (values: Partial<PageState>): Change =>
  (state) => ({ ...state, ...values });

export const goTo = (page: Page): Change => set({ page });

// The Lab

/** Shows the latest task again, or a new result would look unfinished. New data clears the pins and the view. */
export function inLab(state: PageState, lab: Chosen): PageState {
  const [before, now] = [state.lab.experiment, lab.experiment];
  const { [now.lab]: _, ...left } = { ...state.left, [before.lab]: state.lab };
  if (!isSameData(before, now)) return { ...state, lab, left, view: {}, pins: [] };
  return { ...state, lab, left, view: { ...state.view, task: undefined } };
}

export const showInLab =
  (chosen: Chosen): Change =>
  (state) => ({ ...inLab(state, chosen), page: 'Lab' });

export const editLab =
  (changes: Changes): Change =>
  (state) =>
    inLab(state, checked(amend(state.lab.experiment, changes), state.lab.dataset));

export const applyPreset = (name: string): Change => editLab({ settings: presetExperiment(name).settings });

export const switchLab =
  (lab: string): Change =>
  (state) =>
    lab === state.lab.experiment.lab ? state : inLab(state, state.left[lab] ?? usualLab(lab));

/** With no dataset, chooses the simulated data. */
export const chooseData =
  (next?: Dataset): Change =>
  (state) => {
    const { experiment, dataset } = state.lab;
    if (next?.checksum === experiment.data?.checksum) return showInLab(checked(experiment, next))(state);
    // Settings that suit the simulated world do not suit a real dataset, nor the other way round.
    const preset = firstExperiment({ lab: next?.kind ?? experiment.lab, data: next });
    const start =
      preset.lab === experiment.lab ? { ...experiment, data: undefined, settings: preset.settings } : preset;
    // The choice of pretrained model does not depend on the data.
    const isKept = (key: string): boolean =>
      'isModel' in allSettings()[key] || Boolean(dataset && next && labOf(start).mainSettings?.includes(key));
    const kept = Object.keys(start.settings).filter((key) => key in experiment.settings && isKept(key));
    const settings = Object.fromEntries(kept.map((key) => [key, experiment.settings[key]]));
    return showInLab(checked(amend(start, { settings }), next))(state);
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
    const pin = { ...pointOf(state.lab.experiment, specs[0]), seeds: specs.map(({ seed }) => seed) };
    return { ...state, pins: [...others, pin] };
  };

/** Trains the experiment here, and leaves the results that came from a file as they are. */
export const leaveFile =
  (part: 'lab' | 'study'): Change =>
  (state) => ({ ...state, [part]: { ...state[part], keys: undefined, origin: undefined, isHeld: false } });

// The Studies tab

/** Also switches to the study's lab, since the tab lists the open lab's studies. */
export const showStudy =
  (study: Chosen): Change =>
  (state) => ({ ...switchLab(study.experiment.lab)(state), study, page: 'Studies' });

/** On the Studies tab if it is a study or has the shape of a sweep, and else in the Lab. */
export function show(chosen: Chosen): Change {
  const axes = sweepOf(chosen.experiment, chosen.axes)?.axes.map(({ key }) => key);
  return chosen.experiment.study || axes ? showStudy({ ...chosen, axes }) : showInLab({ ...chosen, axes });
}

function studying(state: PageState, experiment: Experiment, { dataset }: Chosen, axes?: string[]): PageState {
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
    return studying(state, { ...designStudy(name, experiment), seeds }, state.lab);
  };

/** The sweep that is on show, or else the first, at the Lab's settings. */
export const startSweep: Change = (state) => {
  const [{ experiment }, { study }] = [state.lab, state];
  const shown =
    study?.axes && study.experiment.lab === experiment.lab ? sweepOf(study.experiment, study.axes) : undefined;
  const fits = shown && sweepOf(designSweep(shown, experiment), keysIn(shown));
  const sweep = fits ?? FIRST_SWEEP;
  const seeds = seedsOr(experiment, SWEEP_SEEDS);
  return studying(state, { ...designSweep(sweep, experiment), seeds }, state.lab, keysIn(sweep));
};

/** A sweep's experiment, with the settings that it varies back at the Lab's values. */
export function unswept({ lab, left }: Pick<PageState, 'lab' | 'left'>, { experiment, axes = [] }: Chosen): Experiment {
  const source = lab.experiment.lab === experiment.lab ? lab : (left[experiment.lab] ?? usualLab(experiment.lab));
  const { settings } = source.experiment;
  return amend(experiment, { settings: Object.fromEntries(axes.map((key) => [key, settings[key][0]])) });
}

export const changeSweep =
  (sweep: Sweep): Change =>
  (state) => {
    if (!state.study) return state;
    const experiment = designSweep(sweep, unswept(state, state.study));
    if (!sweepOf(experiment, keysIn(sweep)))
      throw new InputError('That strategy does not read both settings at all of these values.');
    return studying(state, experiment, state.study, keysIn(sweep));
  };

export const changeStudySeeds =
  (seeds: Changes['seeds']): Change =>
  (state) =>
    state.study ? studying(state, amend(state.study.experiment, { seeds }), state.study, state.study.axes) : state;

/** A cell of a sweep, beside the Lab's own strategies. */
export function cellOf({ lab }: PageState, study: Chosen, spec: RunSpec): Chosen {
  const beside = lab.experiment.lab === study.experiment.lab ? lab.experiment.strategies : [];
  return checked(amend(pointOf(study.experiment, spec), { strategies: [...beside, spec.strategy] }), study.dataset);
}

// The other pages

/** With none, the list of lessons. */
export const showLesson = (visit?: LessonPosition): Change => set({ visit, page: 'Lessons' });
export const showRuns = (ticked: string[]): Change => set({ ticked, page: 'Runs' });
export const showData = (details?: string): Change => set({ details, page: 'Data' });
export const nameStudent = (studentSeed: number | undefined): Change => set({ studentSeed });

/** Gives up on whatever is waiting for a dataset. */
export const stopWaiting: Change = (state) =>
  state.page === 'Lab'
    ? inLab(state, usualLab(state.lab.experiment.lab))
    : { ...state, [state.page === 'Studies' ? 'study' : 'visit']: undefined };

function withDataset(state: PageState, checksum: string, dataset: Dataset | undefined): PageState {
  const revised = (chosen: Chosen): Chosen =>
    chosen.experiment.data?.checksum === checksum ? { ...chosen, ...checked(chosen.experiment, dataset) } : chosen;
  const { lab, study, given, visit, left, pins } = state;
  const now = revised(lab);
  return {
    ...state,
    lab: now,
    left: Object.fromEntries(Object.entries(left).map(([name, chosen]) => [name, revised(chosen)])),
    study: study && revised(study),
    given: given && revised(given),
    pins: now === lab ? pins : pins.map((pin) => ({ ...pin, data: now.experiment.data })),
    visit: visit?.needs?.checksum === checksum ? { ...visit, dataset } : visit,
  };
}

/** For one that was added or renamed. Whatever was waiting for it opens. */
export const datasetKept =
  (dataset: Dataset): Change =>
  (state) =>
    withDataset(state, dataset.checksum, dataset);

/** A lab that was on it goes back to its simulated world. */
export const datasetRemoved =
  (checksum: string): Change =>
  (state) => {
    const isOnIt = ({ experiment }: Chosen): boolean => experiment.data?.checksum === checksum;
    const moved = isOnIt(state.lab) ? inLab(state, usualLab(state.lab.experiment.lab)) : state;
    const left = Object.fromEntries(Object.entries(moved.left).filter(([, chosen]) => !isOnIt(chosen)));
    return withDataset({ ...moved, left, details: undefined }, checksum, undefined);
  };
