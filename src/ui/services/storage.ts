import { create } from 'zustand';
import { ignoringErrors } from '../../core/store';
import { Archive } from '../../persistence/archive';
import { RunHistory } from '../../persistence/history';
import { indexedDbStore } from '../../persistence/indexed-db';
import { tabLocks } from '../../persistence/locks';
import { clear, resilient, type StorageFault } from '../../persistence/resilient';
import { useMessages } from './messages';
import { withoutOwnModels } from './own-models';

const IN_MEMORY = 'The lab goes on in memory: export or save what you want to keep before you close this tab.';
const WARNINGS: Record<StorageFault['kind'], string> = {
  full: `This browser's storage is full, even with the lab's caches cleared. ${IN_MEMORY}`,
  refused: `This browser refuses the lab its storage. ${IN_MEMORY}`,
  newer: `What this browser holds was saved by a newer version of Forgetting Lab, and is left untouched. ${IN_MEMORY}`,
  dropped:
    'This browser has dropped what the lab had stored. What is open in this tab has been stored again, and can still be exported.',
};

interface StorageState {
  fault?: StorageFault;
  /** How often the browser has dropped the storage. */
  drops: number;
  /** It rises whenever this tab or another changes the history of runs. */
  historyRevision: number;
}

export const useStorage = create<StorageState>(() => ({ drops: 0, historyRevision: 0 }));
export const warningOf = ({ kind }: StorageFault): string => WARNINGS[kind];
/** For storing again what is still in memory. Returns a function that unsubscribes. */
export const onStorageDropped = (listener: () => void): (() => void) =>
  useStorage.subscribe((now, before) => now.drops > before.drops && listener());

function report(fault: StorageFault): void {
  const { drops, fault: last } = useStorage.getState();
  if (fault.kind !== 'dropped' && fault.kind === last?.kind) return;
  useStorage.setState({ fault, drops: drops + Number(fault.kind === 'dropped') });
  useMessages.setState({ storageWarning: { tone: 'warning', text: warningOf(fault) } });
}

const snapshots = indexedDbStore('forgetting-lab-snapshots');
const caches = [snapshots, withoutOwnModels(modelsUsed)];

/** For the user's own data, as opposed to caches. */
export const userStore = resilient(
  indexedDbStore('forgetting-lab', () => report({ kind: 'dropped' })),
  caches,
  report,
);

export const archive = new Archive(userStore, ignoringErrors(snapshots), tabLocks());
onStorageDropped(() => void archive.saveRecent());

const otherTabs = new BroadcastChannel('forgetting-lab/history');
export const nextRevision = (): void =>
  useStorage.setState(({ historyRevision }) => ({ historyRevision: historyRevision + 1 }));
otherTabs.onmessage = nextRevision;

export const runHistory = new RunHistory(userStore, () => {
  nextRevision();
  otherTabs.postMessage(null);
});

/** The folders that listed experiments name as their models. */
export async function modelsUsed(): Promise<string[]> {
  const values = (await runHistory.list()).entries.flatMap(({ experiment }) =>
    Object.values(experiment.settings).flat(),
  );
  return values.map(String).filter((value) => value.startsWith('./'));
}

/** Runs that no listed experiment has, such as a lesson's, count as a cache. */
export async function clearCaches(): Promise<void> {
  await archive.delete(await runHistory.unlisted(await archive.runs.keys()));
  for (const cache of caches) await clear(cache);
}

let hasAsked = false;

/** Firefox shows a prompt, so this is called only once there is something to lose. */
export function askToPersist(): void {
  if (!hasAsked) void navigator.storage?.persist?.().catch(() => false);
  hasAsked = true;
}
