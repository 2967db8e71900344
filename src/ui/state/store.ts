import { createStore, type StoreApi } from 'zustand/vanilla';
import { ensure } from '../../core/arrays';
import type { Message } from '../services/messages';
import { overridden, withRulesApplied } from './apply-rules';
import type { Change } from './changes';
import { stateAt, type Sources } from './read-address';
import { firstState, isSameData, type PageState, type Setup } from './state';
import { addressFor, backgroundOf, setupPairs, type Background } from './write-address';

/** The browser, as the store needs it. */
export interface Browser extends Sources {
  /** The entry of the history that the browser is at. */
  entry(): { address: string; background?: Background };
  write(address: string, background: Background, isNewEntry: boolean): void;
  /** With no message, clears the current one if it is an error. */
  showMessage(message?: Message): void;
}

/** The same experiment stays the same object, so that its training is not disturbed. */
function unlessSame<Part extends Setup | undefined>(before: Part, now: Part): Part {
  const isSame =
    before && now && before.dataset === now.dataset && String(setupPairs(before)) === String(setupPairs(now));
  return isSame ? before : now;
}

/** The page's one state. Every change passes through a teacher's rules, and then into the address. */
export class PageStore {
  readonly api: StoreApi<PageState>;
  private latestNavigation?: object;

  constructor(
    private readonly browser: Browser,
    studentSeed?: number,
  ) {
    this.api = createStore<PageState>(() => ({ ...firstState(), studentSeed }));
  }

  get state(): PageState {
    return this.api.getState();
  }

  /** A change that Back undoes. */
  readonly step = (change: Change): void => this.commit(change(this.state), true);

  /** A change that replaces the current history entry. */
  readonly adjust = (change: Change): void => this.commit(change(this.state), false);

  /** Like `step`, for opening a whole experiment. It says what the teacher's rules changed. */
  readonly open = (change: Change): void => {
    const wanted = change(this.state);
    this.commit(wanted, true);
    this.warnOfRules(wanted);
  };

  /** Loads the browser's current history entry. Returns false if a later navigation overtook it. */
  async follow(): Promise<boolean> {
    const navigation = (this.latestNavigation = {});
    const { address, background } = this.browser.entry();
    const { state, refusal } = await stateAt(address, background, this.state, this.sources());
    if (navigation !== this.latestNavigation) return false;
    this.latestNavigation = undefined;
    this.commit({ ...state, studentSeed: this.state.studentSeed }, false);
    this.browser.showMessage(refusal === undefined ? undefined : { tone: 'error', text: refusal });
    if (!refusal && address.includes('?')) this.warnOfRules(state);
    return true;
  }

  /** A dataset that is in use is not loaded again, and any other once. */
  private sources(): Sources {
    const { lab, study, given, position, otherLabs } = this.state;
    const held = [lab, study, given, position, ...Object.values(otherLabs)].flatMap((part) => part?.dataset ?? []);
    const known = new Map(
      held.map((dataset) => [dataset.checksum, Promise.resolve<typeof dataset | undefined>(dataset)]),
    );
    return { ...this.browser, dataset: (needs) => ensure(known, needs.checksum, () => this.browser.dataset(needs)) };
  }

  private commit(wanted: PageState, isStep: boolean): void {
    const before = this.state;
    const ruled = withRulesApplied(wanted);
    // If the rules changed the Lab's data, its pins and view no longer apply.
    const isMoved = !isSameData(ruled.lab.experiment, wanted.lab.experiment);
    const { [ruled.lab.experiment.lab]: _, ...otherLabs } = ruled.otherLabs;
    const state: PageState = {
      ...ruled,
      ...(isMoved && { pins: [], view: {} }),
      lab: unlessSame(before.lab, ruled.lab),
      study: unlessSame(before.study, ruled.study),
      otherLabs,
      isLabStarted: ruled.isLabStarted || ruled.page === 'Lab',
    };
    this.api.setState(state, true);
    if (isStep) this.browser.showMessage();
    // Writing during a navigation would undo it.
    if (this.latestNavigation) return;
    const address = addressFor(state);
    this.browser.write(address, backgroundOf(state), isStep && address !== addressFor(before));
  }

  private warnOfRules(wanted: PageState): void {
    const names = wanted.page === 'Lab' ? overridden(wanted, wanted.lab.experiment) : [];
    const text = `Your teacher's link sets ${names.join(', ')}, so the Lab differs from what you opened.`;
    if (names.length > 0) this.browser.showMessage({ tone: 'error', text });
  }
}
