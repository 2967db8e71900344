import { create } from 'zustand';
import { fetchContents } from '../../teaching/classroom/contents';
import { site } from '../services/class-contents';

/** Lets the first screen's files load first. */
const WAIT_MS = 1500;

export const useOffline = create(() => ({ isReady: false }));

/** Plain http has no service workers, and a frame or a private window may be refused one. */
export async function cacheForOffline(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  try {
    await navigator.serviceWorker.register('./offline.js');
    if (!navigator.serviceWorker.controller)
      await new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
    // The first request for it came before the service worker could cache it.
    await fetchContents(site);
    useOffline.setState({ isReady: true });
  } catch {
    // The lab then needs its host, as any page does.
  }
}
