import { Signal } from './signal';

/** The first screen's own files come first. */
const WAIT_MS = 1500;

export const worksOffline = new Signal(false);

/** Plain http has no service workers, and a frame or a private window may be refused one. */
export async function keepForOffline(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  try {
    await navigator.serviceWorker.register('./offline.js');
    await navigator.serviceWorker.ready;
    worksOffline.set(true);
  } catch {
    // The lab then needs its host, as any page does.
  }
}
