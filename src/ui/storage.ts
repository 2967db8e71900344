// What this browser keeps.
import { Archive } from '../experiment/keeping/archive';
import { Logbook } from '../experiment/keeping/logbook';
import { forgiving } from '../models/pretrained/host';
import { indexedDbStore } from '../storage/indexed-db';
import { tabLocks } from '../storage/locks';
import { clear, resilient, type Trouble } from '../storage/resilient';
import { storageWarning } from './messages';
import { withoutOwnModels } from './own-models';
import { Signal } from './signal';

const IN_MEMORY = 'The lab goes on in memory: export or save what you want to keep before you close this tab.';
const WARNINGS: Record<Trouble['kind'], string> = {
  full: `This browser's storage is full, even with the lab's caches cleared. ${IN_MEMORY}`,
  refused: `This browser refuses the lab its storage. ${IN_MEMORY}`,
  newer: `What this browser holds was saved by a newer version of Forgetting Lab, and is left untouched. ${IN_MEMORY}`,
  dropped:
    'This browser has dropped what the lab had stored. What is open in this tab has been stored again, and can still be exported.',
};

/** The latest thing to have gone wrong with storage. */
export const trouble = new Signal<Trouble | undefined>(undefined);
export const warningOf = ({ kind }: Trouble): string => WARNINGS[kind];
/** How often storage has been dropped. Whoever holds something that was in it stores that again. */
export const drops = new Signal(0);

function report(next: Trouble): void {
  if (next.kind === 'dropped') drops.set(drops.get() + 1);
  else if (next.kind === trouble.get()?.kind) return;
  trouble.set(next);
  storageWarning.set({ tone: 'warning', text: warningOf(next) });
}

const snapshots = indexedDbStore('forgetting-lab-snapshots');
const caches = [snapshots, withoutOwnModels(modelsUsed)];

/** For what a person has made or brought. */
export const userStore = resilient(
  indexedDbStore('forgetting-lab', () => report({ kind: 'dropped' })),
  caches,
  report,
);

export const archive = new Archive(userStore, forgiving(snapshots), tabLocks());
drops.subscribe(() => void archive.saveRecent());

/** It rises whenever this tab or another changes the logbook. */
export const logbookEdition = new Signal(0);
const otherTabs = new BroadcastChannel('forgetting-lab/logbook');
const nextEdition = (): void => logbookEdition.set(logbookEdition.get() + 1);
otherTabs.onmessage = nextEdition;

export const logbook = new Logbook(userStore, () => {
  nextEdition();
  otherTabs.postMessage(null);
});

/** The folders that listed experiments name as their models. */
export async function modelsUsed(): Promise<string[]> {
  const values = (await logbook.list()).entries.flatMap(({ experiment }) => Object.values(experiment.settings).flat());
  return values.map(String).filter((value) => value.startsWith('./'));
}

/** Runs that no listed experiment has, such as a lesson's, count as a cache. */
export async function clearCaches(): Promise<void> {
  await archive.delete(await logbook.unlisted(await archive.shelf.keys()));
  for (const cache of caches) await clear(cache);
}

let hasAsked = false;

/** Firefox puts the question to the person, so it is asked only once there is something to lose. */
export function askToPersist(): void {
  if (!hasAsked) void navigator.storage?.persist?.().catch(() => false);
  hasAsked = true;
}
