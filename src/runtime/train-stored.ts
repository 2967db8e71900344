import { messageOf } from '../core/errors';
import type { Dataset } from '../datasets/dataset';
import type { Archive } from '../persistence/archive';
import type { HeldLock } from '../persistence/locks';
import { reduce, type RunEvent, type RunRecord } from '../results/record';
import type { Job } from './trainer';
import type { RunControl, TrainingPool } from './training-pool';

export interface Order {
  key: string;
  job: Job;
  /** As far as it is known. */
  record: RunRecord;
  control: RunControl;
  /** Train it even if the archive has it finished. */
  isAgain: boolean;
  onRecord: (record: RunRecord) => void;
}

export const ELSEWHERE = 'Training in another tab or page';
const MS_BETWEEN_TRIES = 150;
/** A lock that was only just let go, or is held for a moment to tidy up, is not worth a word. */
const SILENT_TRIES = 3;

async function turnAt({ key, record, control, onRecord }: Order, archive: Archive): Promise<HeldLock | undefined> {
  for (let tries = 0; control.order === 'run'; tries++) {
    const hold = await archive.hold(key);
    if (hold) return hold;
    if (tries === SILENT_TRIES) onRecord({ ...record, status: 'running', stage: ELSEWHERE });
    await new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_TRIES));
  }
  return undefined;
}

/** Takes a run on from wherever the archive has it, once no one else is training it, and keeps the archive up to date. */
export async function trainStored(
  order: Order,
  pool: TrainingPool,
  archive: Archive,
  dataset?: Dataset,
): Promise<void> {
  const { key, job, control, onRecord } = order;
  const hold = await turnAt(order, archive);
  if (!hold) return;
  let { record } = order;
  let saving: Promise<unknown> = Promise.resolve();
  try {
    const isFinished = !order.isAgain && (archive.recent.get(key) ?? (await archive.runs.finished(key)));
    if (isFinished) return onRecord((await archive.recall([key], () => true)).get(key) ?? isFinished);
    const { checkpoint } = (await archive.runs.unfinished(key)) ?? {};
    if (!checkpoint) saving = archive.runs.saveUnfinished(key, { record: { ...record, status: 'running' } });
    // Another tab may have taken the run further.
    else if (record.snapshots.length < checkpoint.saved.state.task)
      record = { ...record, snapshots: await (await archive.snapshots.loader())(key) };

    const onEvent = async (event: RunEvent): Promise<void> => {
      const latest = (record = reduce(record, event));
      if (latest.status === 'finished') archive.recent.add(key, latest);
      hold.renew();
      // One write may be under way while training goes on, and no more. An end is shown only once it is stored.
      await saving;
      saving = archive.note(key, latest, event);
      if (latest.status !== 'running') await saving;
      onRecord(latest);
    };
    await pool.run({ ...job, from: checkpoint }, dataset, onEvent, control);
    await saving;
  } catch (error) {
    onRecord({ ...record, status: 'failed', failure: messageOf(error) });
  } finally {
    hold.release();
  }
}
