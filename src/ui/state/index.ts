// Connects the store to this browser's history and storage.
import { useStore } from 'zustand';
import type { Place } from '../../experiment/links/address';
import { contentsLoaded, useClassContents } from '../services/class-contents';
import { findDataset } from '../services/datasets';
import { showMessage, useMessages } from '../services/messages';
import { seedInThisTab, useSitting } from '../services/sitting';
import { runHistory } from '../services/storage';
import { setStudentSeed } from './changes';
import type { PageState } from './state';
import { PageStore } from './store';
import { addressWithRules, type Background } from './write-address';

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
    showMessage: (message) => (message ?? useMessages.getState().latest?.tone === 'error') && showMessage(message),
    dataset: findDataset,
    saved: (id) => runHistory.get(id),
    position: async (place) => (await import('../services/lessons')).findPosition(place),
    classLink: () => contentsLoaded.then(() => useClassContents.getState().start),
  },
  seedInThisTab(),
);

// Another student has given their name in another tab, so this one asks again before it trains on the last one's seed.
useSitting.subscribe(() => {
  if (store.state.studentSeed !== undefined && seedInThisTab() === undefined) store.adjust(setStudentSeed(undefined));
});

export const usePage = <Part>(select: (state: PageState) => Part): Part => useStore(store.api, select);

/** For a link to another page, which keeps a teacher's rules. */
export const useAddressOf = (place: Pick<Place, 'page' | 'path'>): string =>
  usePage((state) => addressWithRules(state, place));

/** Loads the address into the store, now and after each Back or Forward. The page is marked busy meanwhile. */
export function followHistory(): void {
  const follow = (): void => {
    clearTimeout(retry);
    document.body.setAttribute('aria-busy', 'true');
    void store.follow().then((isLoaded) => isLoaded && document.body.removeAttribute('aria-busy'));
  };
  follow();
  addEventListener('popstate', follow);
}
