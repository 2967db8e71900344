import { withPlugins, type Experiment } from '../../experiment/experiment';
import { addressOf, TABS, type Page, type Place } from '../../experiment/links/address';
import { codePairs, experimentPairs, settingPairs, toQuery, type Pairs } from '../../experiment/links/link';
import { savedAs } from '../../persistence/history';
import { defaultSetup, type PageState, type Setup } from './state';

/** The pages that are not on show, as addresses. Each entry of the browser's history has one, so it outlasts a reload. */
export interface Background {
  addresses: string[];
  isLabStarted: boolean;
}

/** More would not fit in a link. */
const MOST_TICKS_WRITTEN = 500;

const defined = (values: Record<string, string | number | undefined>): Pairs =>
  Object.entries(values).flatMap(([key, value]): Pairs => (value === undefined ? [] : [[key, String(value)]]));

export function setupPairs({ experiment, keys, axes }: Setup): Pairs {
  return [
    ...experimentPairs(experiment),
    ...defined({ sweep: axes?.join(), saved: keys && savedAs(experiment, keys).id }),
  ];
}

function pinQuery(pin: Experiment, beside: Experiment): string {
  const { settings } = withPlugins(beside, pin.plugins);
  const differing = Object.keys(settings).filter((key) => pin.settings[key][0] !== settings[key][0]);
  return toQuery([
    ...defined({ strategies: pin.strategies.join(), seeds: pin.seeds.join() }),
    ...settingPairs(pin, differing),
    ...codePairs(pin),
  ]);
}

function labPairs({ lab, view, pins, given }: PageState): Pairs {
  const own = setupPairs(lab);
  const isUsual = !given && String(own) === String(setupPairs(defaultSetup()));
  const { metric, view: cards, panel, task } = view;
  return [
    ...(isUsual ? [] : own),
    ...defined({ metric, view: cards, panel, task }),
    ...pins.map((pin): Pairs[0] => ['pin', pinQuery(pin, lab.experiment)]),
  ];
}

function placeOf(state: PageState, page: Page): Partial<Place> & { page: Page } {
  const { study, position, lessonsView: view, ticked, details } = state;
  switch (page) {
    case 'Start':
      return { page };
    case 'Lab':
      return { page, pairs: labPairs(state) };
    case 'Studies':
      return { page, pairs: study && setupPairs(study) };
    case 'Lessons':
      if (!position) return { page, pairs: defined({ view }) };
      return {
        page,
        path: [position.lesson.id, String(position.step + 1)],
        pairs: defined({ ...position.inputs, view, lesson: position.packed }),
      };
    case 'Runs':
      return { page, path: ticked.length > 0 ? [ticked.slice(0, MOST_TICKS_WRITTEN).join()] : [] };
    case 'Data':
      return { page, path: details ? [details] : [] };
  }
}

/** Every page's address carries the teacher's rules and values. */
export function addressWithRules({ rules, given }: PageState, place: Partial<Place> & { page: Page }): string {
  return addressOf({ ...place, rules, given: given && experimentPairs(given.experiment) });
}

export function addressFor(state: PageState): string {
  const { page = 'Lab', lab, given } = state;
  const isTeachers =
    page === 'Lab' && given && String(experimentPairs(given.experiment)) === String(experimentPairs(lab.experiment));
  return addressWithRules(isTeachers ? { ...state, given: undefined } : state, placeOf(state, page));
}

export function backgroundOf(state: PageState): Background {
  const otherLabs = Object.values(state.otherLabs).map((setup) => addressOf({ page: 'Lab', pairs: setupPairs(setup) }));
  const others = TABS.filter((page) => page !== state.page).map((page) => addressOf(placeOf(state, page)));
  return { addresses: [...otherLabs, ...others], isLabStarted: state.isLabStarted };
}
