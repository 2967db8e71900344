import type { Dataset } from '../../data/dataset';
import type { Picture, Probes } from '../../experiment/probes';
import type { RunRecord, Snapshot } from '../../experiment/record';
import { connect, type Connection } from '../../experiment/threads';
import { spawnProbes } from '../threads';

let connection: Connection<Probes> | undefined;
let loaded: string | undefined;

/** The worker takes calls in turn, so there is no need to wait for it to start or load. If they fail, so does the probe. */
export function probes(dataset?: Dataset): Connection<Probes>['call'] {
  if (!connection?.alive) {
    connection = connect<Probes>(spawnProbes());
    connection.call.start().catch(() => undefined);
    loaded = undefined;
  }
  if (dataset && dataset.checksum !== loaded) connection.call.load(dataset).catch(() => undefined);
  loaded = dataset?.checksum ?? loaded;
  return connection.call;
}

export function restProbes(): void {
  if (!connection?.isBusy) connection?.close();
}

const pictures = new WeakMap<Snapshot, Promise<Picture>>();

/** Each task's picture is guided by the one before, so they are made in order, and only while `isWanted`. */
export async function pictureOf(
  record: RunRecord,
  task: number,
  dataset: Dataset | undefined,
  isWanted: () => boolean,
): Promise<Picture | undefined> {
  let picture: Picture | undefined;
  for (const snapshot of record.snapshots.slice(0, task)) {
    if (!isWanted()) return undefined;
    if (!pictures.has(snapshot))
      pictures.set(snapshot, probes(dataset).picture(record.spec, snapshot, picture?.landmarks));
    picture = await pictures.get(snapshot)?.catch((error: unknown) => {
      // A worker that died may do better next time.
      pictures.delete(snapshot);
      throw error;
    });
  }
  return picture;
}
