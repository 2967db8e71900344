import { messageOf } from '../../core/errors';
import type { Dataset } from '../../data/dataset';
import type { Hold } from '../../storage/locks';
import type { Pool, Reins } from '../pool';
import { reduce, type RunEvent, type RunRecord } from '../record';
import type { Job } from '../trainer';
import type { Archive } from './archive';

export interface Order {
  key: string;
  job: Job;
  /** As far as it is known. */
  record: RunRecord;
  reins: Reins;
  /** Train it even if the archive has it finished. */
  isAgain: boolean;
  onRecord: (record: RunRecord) => void;
}

export const ELSEWHERE = 'Training in another tab or page';
const MS_BETWEEN_TRIES = 150;
/** A lock that was only just let go, or is held for a moment to tidy up, is not worth a word. */
const SILENT_TRIES = 3;

async function turnAt({ key, record, reins, onRecord }: Order, archive: Archive): Promise<Hold | undefined> {
  for (let tries = 0; reins.order === 'go'; tries++) {
    const hold = await archive.hold(key);
    if (hold) return hold;
    if (tries === SILENT_TRIES) onRecord({ ...record, status: 'running', stage: ELSEWHERE });
    await new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_TRIES));
  }
  return undefined;
}

/** Takes a run on from wherever the archive has it, once no one else is training it, and keeps the archive up to date. */
export async function trainKept(order: Order, pool: Pool, archive: Archive, dataset?: Dataset): Promise<void> {
  const { key, job, reins, onRecord } = order;
  const hold = await turnAt(order, archive);
  if (!hold) return;
  let { record } = order;
  let saving: Promise<unknown> = Promise.resolve();
  try {
    const isFinished = !order.isAgain && (archive.recent.get(key) ?? (await archive.shelf.finished(key)));
    if (isFinished) return onRecord((await archive.recall([key], () => true)).get(key) ?? isFinished);
    const { checkpoint } = (await archive.shelf.unfinished(key)) ?? {};
    if (!checkpoint) saving = archive.shelf.saveUnfinished(key, { record: { ...record, status: 'running' } });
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
    await pool.run({ ...job, from: checkpoint }, dataset, onEvent, reins);
    await saving;
  } catch (error) {
    onRecord({ ...record, status: 'failed', failure: messageOf(error) });
  } finally {
    hold.release();
  }
}
