// The store, in this browser.
import { useStore } from 'zustand';
import type { Place } from '../../experiment/links/address';
import { contentsLoaded, useClassContents } from '../services/class-contents';
import { findDataset } from '../services/datasets';
import { tell, useMessages } from '../services/messages';
import { seedInThisTab, useSitting } from '../services/sitting';
import { runHistory } from '../services/storage';
import { nameStudent } from './changes';
import type { PageState } from './state';
import { PageStore } from './store';
import { ruledAddress, type Background } from './write-address';

const RETRY_MS = 1000;
let retry: ReturnType<typeof setTimeout> | undefined;

function write(address: string, background: Background, isNewEntry: boolean): void {
  clearTimeout(retry);
  try {
    // In a frame, Back belongs to the page around it.
    history[isNewEntry && window === parent ? 'pushState' : 'replaceState'](background, '', address);
  } catch {
    // Safari refuses more than a hundred writes in ten seconds, which dragging through the tasks can make.
    retry = setTimeout(write, RETRY_MS, address, background, isNewEntry);
  }
}

export const store = new PageStore(
  {
    entry: () => ({ address: location.hash, background: (history.state as Background | null) ?? undefined }),
    write,
    tell: (message) => (message ?? useMessages.getState().news?.tone === 'error') && tell(message),
    dataset: findDataset,
    saved: (id) => runHistory.get(id),
    visit: async (place) => (await import('../services/lessons')).findPosition(place),
    classLink: () => contentsLoaded.then(() => useClassContents.getState().start),
  },
  seedInThisTab(),
);

// Another student has given their name in another tab, so this one asks again before it trains on the last one's seed.
useSitting.subscribe(() => {
  if (store.state.studentSeed !== undefined && seedInThisTab() === undefined) store.adjust(nameStudent(undefined));
});

export const usePage = <Part>(select: (state: PageState) => Part): Part => useStore(store.api, select);

/** For a link to another page, which keeps a teacher's rules. */
export const useAddressOf = (place: Pick<Place, 'page' | 'path'>): string =>
  usePage((state) => ruledAddress(state, place));

/** Keeps the store at the browser's entry. The page is marked busy until it has arrived. */
export function followHistory(): void {
  const follow = (): void => {
    clearTimeout(retry);
    document.body.setAttribute('aria-busy', 'true');
    void store.follow().then((hasArrived) => hasArrived && document.body.removeAttribute('aria-busy'));
  };
  follow();
  addEventListener('popstate', follow);
}
