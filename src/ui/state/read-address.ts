import { isInputError, messageOf } from '../../core/errors';
import type { Dataset } from '../../datasets/dataset';
import type { DataReference, Experiment } from '../../experiment/experiment';
import { lessonsViewAt, placeAt, type Place } from '../../experiment/links/address';
import { fixesValues, rulePairs } from '../../experiment/links/rules';
import { expand, mayDownload } from '../../experiment/runs';
import { keysOf } from '../../persistence/archive';
import type { Saved } from '../../persistence/history';
import type { LessonPosition } from '../../teaching/course/position';
import { withRulesApplied } from './apply-rules';
import { inLab, showStudy } from './changes';
import { checked, defaultSetup, firstState, type PageState, type Setup } from './state';
import type { Background } from './write-address';

/** Where the things that an address names are found. */
export interface Sources {
  dataset(needs: DataReference): Promise<Dataset | undefined>;
  saved(id: string): Promise<Saved | undefined>;
  position(place: Place): Promise<LessonPosition>;
  /** The link that a class folder opens with. */
  classLink(): Promise<string | undefined>;
}

/** Loaded on demand, since the first screen does not need it. */
const reader = (): Promise<typeof import('../../experiment/links/read-link')> =>
  import('../../experiment/links/read-link');

async function setupFor(experiment: Experiment, sources: Sources): Promise<Setup> {
  const dataset = experiment.data && (await sources.dataset(experiment.data));
  return { ...checked(experiment, dataset), waitsForClick: mayDownload(expand(experiment), dataset) };
}

/** A link whose settings were edited no longer shows the results that it names. */
async function savedResults(experiment: Experiment, sources: Sources, id?: string): Promise<Partial<Setup>> {
  const entry = id === undefined ? undefined : await sources.saved(id);
  const described = (each: Experiment): string => JSON.stringify(keysOf(expand(each)));
  if (!entry || described(entry.experiment) !== described(experiment)) return {};
  return { keys: entry.keys, origin: entry.origin };
}

async function navigate(place: Place, state: PageState, sources: Sources): Promise<PageState> {
  const { page, path, pairs } = place;
  if (page === 'Runs') return { ...state, page, ticked: path[0]?.split(',') ?? [] };
  if (page === 'Data') return { ...state, page, details: path[0] };
  if (page === 'Lessons') {
    const position = path.length > 0 ? await sources.position(place) : undefined;
    const dataset = position?.needs && (await sources.dataset(position.needs));
    return { ...state, page, lessonsView: lessonsViewAt(place), position: position && { ...position, dataset } };
  }
  if (pairs.length === 0)
    return page === 'Lab' ? { ...inLab(state, defaultSetup()), page, view: {}, pins: [] } : { ...state, page };
  const { experiment, isStudy, axes, view, pins, saved } = (await reader()).readLink(place);
  const setup = {
    ...(await setupFor(experiment, sources)),
    ...(await savedResults(experiment, sources, saved)),
    axes,
  };
  if (isStudy) return showStudy(setup)(state);
  // A pin is on the Lab's data, whatever that is called in this browser.
  const onData = pins.map((pin) => ({ ...pin, data: setup.experiment.data }));
  return { ...inLab(state, setup), page: 'Lab', view, pins: onData };
}

async function valuesAt(place: Place, sources: Sources): Promise<Setup | undefined> {
  if (place.given) return setupFor((await reader()).experimentIn(place.given), sources);
  if (place.page !== 'Lab' || place.pairs.length === 0) return undefined;
  const { experiment, isStudy } = (await reader()).readLink(place);
  return isStudy ? undefined : setupFor(experiment, sources);
}

/** A class folder's own rules apply at every address that brings none, such as one on a slide. */
async function rulesAt(place: Place | undefined, sources: Sources): Promise<Pick<PageState, 'rules' | 'given'>> {
  const start = placeAt((await sources.classLink()) ?? '');
  const own = place && rulePairs(place.rules).length > 0 ? place : start;
  if (!fixesValues(own.rules)) return { rules: own.rules, given: undefined };
  return {
    rules: own.rules,
    given: (await valuesAt(own, sources)) ?? (await valuesAt(start, sources)) ?? defaultSetup(),
  };
}

/** The state at an address. The other pages come from `background` if the entry has one, and else stay as they are `now`. */
export async function stateAt(
  address: string,
  background: Background | undefined,
  now: PageState,
  sources: Sources,
): Promise<{ state: PageState; refusal?: string }> {
  let state = background
    ? { ...firstState(), studentSeed: now.studentSeed, isLabStarted: background.isLabStarted }
    : now;
  const restore = async (other: string): Promise<PageState> => {
    const place = placeAt(other);
    const next = await navigate(place, state, sources);
    return place.page === 'Studies' ? { ...state, study: next.study } : next;
  };
  // An address that no longer opens, such as a removed lesson's, is skipped.
  for (const other of background?.addresses ?? []) state = await restore(other).catch(() => state);
  try {
    const place = placeAt(address);
    const active = await rulesAt(place, sources);
    const from = { ...state, ...active, lab: background || now.page ? state.lab : (active.given ?? state.lab) };
    const arrived = await navigate(place, from, sources);
    const restored =
      background && place.page === 'Studies' ? { ...from, page: arrived.page, study: arrived.study } : arrived;
    // This throws if the rules make the experiment one that cannot be run.
    withRulesApplied(restored);
    return { state: restored };
  } catch (error) {
    const { rules, given } = rulePairs(now.rules).length > 0 ? now : await rulesAt(undefined, sources).catch(() => now);
    const isLesson = address.startsWith('#/lesson');
    const instead = isLesson ? 'Here are all the lessons.' : 'The usual settings are shown instead.';
    const fallback: PageState = isLesson
      ? { ...state, page: 'Lessons', position: undefined, lessonsView: undefined }
      : { ...inLab(state, given ?? defaultSetup()), page: 'Lab' };
    return {
      state: { ...fallback, rules, given },
      refusal: `That link cannot be opened. ${messageOf(error)}${isInputError(error) ? '' : '.'} ${instead}`,
    };
  }
}
