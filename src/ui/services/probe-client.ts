import type { Dataset } from '../../datasets/dataset';
import type { RunSpec } from '../../experiment/runs';
import { remoteProbes, type CommonProbes, type Probes, type Remote } from '../../runtime/probes';
import { connect, type Connection } from '../../runtime/threads';
import { spawnProbes } from './threads';

let connection: Connection<Probes> | undefined;
let loaded: string | undefined;

/** The worker runs calls in order, so `start` and `load` need no await. If they fail, so does the probe. */
export function probeWorker(dataset?: Dataset): Connection<Probes>['call'] {
  if (!connection?.alive) {
    connection = connect<Probes>(spawnProbes());
    connection.call.start().catch(() => undefined);
    loaded = undefined;
  }
  if (dataset && dataset.checksum !== loaded) connection.call.load(dataset).catch(() => undefined);
  loaded = dataset?.checksum ?? loaded;
  return connection.call;
}

export function probes<Set = CommonProbes>(spec: RunSpec, dataset?: Dataset): Remote<Set> {
  return remoteProbes<Set>(probeWorker(dataset), spec);
}

export function closeIdleProbes(): void {
  if (!connection?.isBusy) connection?.close();
}
