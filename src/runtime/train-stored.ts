import { messageOf } from '../core/errors';
import type { Dataset } from '../datasets/dataset';
import type { Archive } from '../persistence/archive';
import type { HeldLock } from '../persistence/locks';
import { reduce, type RunEvent, type RunRecord } from '../results/record';
import type { Job } from './job';
import type { RunControl, TrainingPool } from './training-pool';

export interface StoredRun {
  key: string;
  job: Job;
  record: RunRecord;
  control: RunControl;
  /** Train it even if the archive has it finished. */
  retrains: boolean;
  onRecord: (record: RunRecord) => void;
}

export const ELSEWHERE = 'Training in another tab or page';
const MS_BETWEEN_TRIES = 150;
/** A lock is often held for only a moment, so the first few tries are not reported. */
const SILENT_TRIES = 3;

async function waitForLock(run: StoredRun, archive: Archive): Promise<HeldLock | undefined> {
  const { key, record, control, onRecord } = run;
  for (let tries = 0; control.order === 'run'; tries++) {
    const lock = await archive.lock(key);
    if (lock) return lock;
    if (tries === SILENT_TRIES) onRecord({ ...record, status: 'running', stage: ELSEWHERE });
    await new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_TRIES));
  }
  return undefined;
}

/** Locks a run, resumes it from the archive's checkpoint, and stores its progress. */
export async function trainStored(
  run: StoredRun,
  pool: TrainingPool,
  archive: Archive,
  dataset?: Dataset,
): Promise<void> {
  const { key, job, control, onRecord } = run;
  const lock = await waitForLock(run, archive);
  if (!lock) return;
  let { record } = run;
  let saving: Promise<unknown> = Promise.resolve();
  try {
    const stored = !run.retrains && (archive.recent.get(key) ?? (await archive.runs.finished(key)));
    if (stored) return onRecord((await archive.recall([key], () => true)).get(key) ?? stored);
    const { checkpoint, record: saved = record } = (await archive.runs.unfinished(key)) ?? {};
    // After a reload, only a run that is stored as running carries on by itself.
    if (!checkpoint || saved.status !== 'running')
      saving = archive.runs.saveUnfinished(key, { checkpoint, record: { ...saved, status: 'running' } });
    // Another tab may have taken the run further.
    if (checkpoint && record.snapshots.length < checkpoint.saved.state.task)
      record = { ...record, snapshots: await (await archive.snapshots.loader())(key) };

    const onEvent = async (event: RunEvent): Promise<void> => {
      const latest = (record = reduce(record, event));
      if (latest.status === 'finished') archive.recent.add(key, latest);
      lock.renew();
      // One write may be under way while training goes on, and no more. An end is shown only once it is stored.
      await saving;
      saving = archive.saveEvent(key, latest, event);
      if (latest.status !== 'running') await saving;
      onRecord(latest);
    };
    await pool.run({ ...job, from: checkpoint }, dataset, onEvent, control);
    await saving;
  } catch (error) {
    onRecord({ ...record, status: 'failed', failure: messageOf(error) });
  } finally {
    lock.release();
  }
}
