// Going wherever a link, a file or a button leads.
import { useState } from 'react';
import { InputError, isInputError, messageOf } from '../core/errors';
import type { Dataset } from '../data/dataset';
import { rulePairs } from '../experiment/classroom/rules';
import { DEFAULT_PRESET, presetExperiment, type DataReference } from '../experiment/experiment';
import { keysOf, type RunKeys } from '../experiment/keeping/archive';
import { savedAs, type Saved } from '../experiment/keeping/logbook';
import { experimentJson, experimentPairs } from '../experiment/link';
import { expand, mayDownload, type RunSpec } from '../experiment/runs';
import { addressOf, placeAt, useAddress, type Page, type Place } from './address';
import { classContents, contentsLoaded } from './classroom/contents';
import { rules } from './classroom/rules';
import type { Datasets } from './datasets/useDatasets';
import { checked, type Chosen, type Setup } from './lab/useSetup';
import type { Visit } from './lessons/library';
import { tell } from './messages';
import { useSignal } from './signal';
import { logbook } from './storage';
import { asInvestigation, type Investigation } from './studies/sweep';

/** A link whose dataset is not in this browser yet. */
export interface Waiting {
  address: string;
  needs: DataReference;
}

export interface Navigation {
  /** It is undefined until the first address has been read. */
  page?: Page;
  study?: Investigation;
  visit?: Visit;
  waiting?: Waiting;
  goTo(page: Page): void;
  setStudy(study: Investigation): void;
  /** With none, the list of lessons. */
  showLesson(visit?: Visit): Promise<void>;
  /** In the Lab, or on the Studies tab if it is a study or a sweep. */
  show(chosen: Chosen): void;
  reopen(saved: Saved): void;
  /** Follows the link that was waiting for this dataset, and says whether one was. */
  resume(checksum: string): boolean;
}

/** Each is a card, and more would freeze the page. */
const MOST_CARDS = 36;

const usual = (): Chosen => ({ experiment: presetExperiment(DEFAULT_PRESET) });
const USUAL_PAIRS = String(experimentPairs(usual().experiment));

/** The pair that names results which came from a file or another version. It means something only in this browser. */
const SAVED = 'saved';

function pairsOf({ experiment, keys }: Chosen): Place['pairs'] {
  return [...experimentPairs(experiment), ...(keys ? [[SAVED, savedAs(experiment, keys).id] as [string, string]] : [])];
}

/** A link whose settings were edited no longer shows those results. */
async function savedKeys({ pairs }: Place, runs: RunSpec[]): Promise<RunKeys | undefined> {
  const id = new Map(pairs).get(SAVED);
  const entry = id === undefined ? undefined : await logbook.get(id);
  const described = (specs: RunSpec[]): string => JSON.stringify(keysOf(specs));
  return entry && described(expand(entry.experiment)) === described(runs) ? entry.keys : undefined;
}

export function useLinks(setup: Setup, datasets: Datasets): Navigation {
  const [page, setPage] = useState<Page | undefined>(location.hash ? undefined : 'Lab');
  const [study, setStudy] = useState<Investigation>();
  const [visit, setVisit] = useState<Visit>();
  const [waiting, setWaiting] = useState<Waiting>();

  const ruling = useSignal(rules);

  const goTo = (next: Page): void => {
    setWaiting(undefined);
    setPage(next);
  };
  const show = (chosen: Chosen, investigation = asInvestigation(chosen) ?? null): void => {
    if (investigation) setStudy(investigation);
    else setup.replace(chosen);
    goTo(investigation ? 'Studies' : 'Lab');
  };
  const held = (needs?: DataReference): Promise<Dataset | undefined> =>
    needs ? datasets.get(needs.checksum).catch(() => undefined) : Promise.resolve(undefined);
  const waitFor = (needs: DataReference, address: string): void => {
    setWaiting({ address, needs });
    setPage('Data');
  };
  const placeOfVisit = (at?: Visit): Omit<Place, 'rules'> => ({
    page: 'Lessons',
    path: at ? [at.lesson.id, String(at.step + 1)] : [],
    pairs: Object.entries({ ...at?.moves, ...(at?.packed && { lesson: at.packed }) }).map(([key, value]) => [
      key,
      String(value),
    ]),
  });

  async function showLesson(next?: Visit): Promise<void> {
    const dataset = next?.needs && (next.dataset ?? (await held(next.needs)));
    if (next?.needs && !dataset) return waitFor(next.needs, addressOf(placeOfVisit(next)));
    setVisit(next && { ...next, dataset });
    goTo('Lessons');
  }

  /** Reads a link, and gives the function that goes there. */
  async function route(place: Place, address: string): Promise<() => void> {
    if (place.page === 'Lessons') {
      const found = place.path.length > 0 ? await (await import('./lessons/library')).visitAt(place) : undefined;
      const dataset = await held(found?.needs);
      return () => void showLesson(found && { ...found, dataset });
    }
    if (place.page === 'Data' || place.page === 'Runs' || place.pairs.length === 0)
      return () => (place.page === 'Lab' && page ? show(usual()) : goTo(place.page));

    const pairs = place.pairs.filter(([key]) => key !== SAVED);
    const { experiment } = (await import('../experiment/experiment-file')).experimentFrom(experimentJson(pairs));
    const [needs, dataset] = [experiment.data, await held(experiment.data)];
    if (needs && !dataset) return () => waitFor(needs, address);
    const runs = expand(experiment);
    const keys = await savedKeys(place, runs);
    const chosen = { ...checked(experiment, dataset), isHeld: mayDownload(runs), keys };
    const investigation = (place.page === 'Studies' || experiment.study ? asInvestigation(chosen) : undefined) ?? null;
    if (!investigation && runs.length / experiment.seeds.length > MOST_CARDS)
      throw new InputError(`It asks for more than ${MOST_CARDS} results side by side.`);
    return () => {
      // The Studies tab lists the studies of whichever lab is open.
      if (investigation && setup.experiment.lab !== experiment.lab) setup.switchTo(experiment.lab);
      show(chosen, investigation);
    };
  }

  async function follow(address: string, isLatest: () => boolean): Promise<void> {
    try {
      const place = placeAt(address);
      const [arrive] = await Promise.all([route(place, address), contentsLoaded]);
      if (!isLatest()) return;
      // A class folder's own rules hold at every address that brings none, such as one on a slide.
      rules.set(rulePairs(place.rules).length > 0 ? place.rules : placeAt(classContents.get().start ?? '').rules);
      arrive();
    } catch (error) {
      if (!isLatest()) return;
      const isLesson = address.startsWith('#/lessons');
      const instead = isLesson ? 'Here are all the lessons.' : 'The usual settings are shown instead.';
      tell({
        tone: 'error',
        text: `That link cannot be opened. ${messageOf(error)}${isInputError(error) ? '' : '.'} ${instead}`,
      });
      if (isLesson) await showLesson();
      else show(usual());
    }
  }

  function here(at: Page): Omit<Place, 'rules'> {
    if (at === 'Lessons') return placeOfVisit(visit);
    const chosen = at === 'Lab' ? setup : at === 'Studies' ? study : undefined;
    const pairs = chosen ? pairsOf(chosen) : [];
    return { page: at, path: [], pairs: String(pairs) === USUAL_PAIRS ? [] : pairs };
  }
  useAddress(waiting?.address ?? (page && addressOf({ ...here(page), rules: ruling })), follow);

  return {
    ...{ page, study, visit, waiting, goTo, setStudy, showLesson, show: (chosen: Chosen) => show(chosen) },
    reopen({ experiment, keys }) {
      const isOwn = Object.values(keys).join() === Object.values(keysOf(expand(experiment))).join();
      const at = asInvestigation({ experiment }) ? 'Studies' : 'Lab';
      location.hash = addressOf({ page: at, pairs: pairsOf({ experiment, keys: isOwn ? undefined : keys }) });
    },
    resume(checksum) {
      const isDue = waiting?.needs.checksum === checksum;
      if (isDue) void follow(waiting.address, () => true);
      return isDue;
    },
  };
}
