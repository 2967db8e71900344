// How a part of a run is stored: with the key of what made it, and a checksum of them both.
import * as cbor from 'cborg/extended';
import { crc } from '../core/checksum';
import { InputError } from '../core/errors';
import { packRows } from '../core/packed-rows';
import {
  unmeasured,
  withMeasurements,
  type Checkpoint,
  type Ending,
  type RankedQueries,
  type RunRecord,
  type Snapshot,
  type Update,
} from '../results/record';

const FORMAT = 2;

/** A run that has begun. Before its first checkpoint, there is only the record to say so. */
export interface Unfinished {
  checkpoint?: Checkpoint;
  record?: RunRecord;
  /** Those gathered so far, if they were asked for. */
  ranks?: RankedQueries[][];
}

/** A checkpoint has the fields of `Unfinished`. Any other part has the field of its own name. */
export interface PartContents extends Unfinished {
  /** A digest of the run's settings, its data and the lab's version. Format 1 has none. */
  key?: string;
  weights?: Float32Array;
  /** It comes with the weights, except in format 1. */
  ending?: Ending;
  /** Those of a finished record, if they come apart from it. */
  measurements?: Update['measurements'];
  /** Only a saved file has these with its runs. */
  snapshots?: Snapshot[];
}

export const RUN_PARTS = ['record', 'checkpoint', 'weights', 'snapshots'] as const;
export type RunPart = (typeof RUN_PARTS)[number];

export interface StoredPart {
  format: number;
  checksum?: number;
  /** From format 2 on, the contents as CBOR. */
  value: unknown;
}

export function encodePart({ record, measurements, ...rest }: PartContents): StoredPart {
  // A checkpoint holds the measurements already.
  const own = record && !rest.checkpoint ? [...record.cells, ...record.curve, ...(record.trials ?? [])] : [];
  const { frames: _, ...stored } = record ? unmeasured(record) : { frames: [] };
  const value = cbor.encode({
    ...rest,
    record: record && { ...stored, snapshots: [] },
    measurements: measurements ?? packRows(own),
  });
  return { format: FORMAT, checksum: crc(value), value };
}

/** Returns undefined if it is damaged. `name` is what a message calls it. */
export function decodePart(stored: StoredPart | null, part: RunPart, name: string): PartContents | undefined {
  const { format = 0, checksum, value } = stored ?? {};
  if (format > FORMAT) throw new InputError(`${name} was saved by a newer version of Forgetting Lab.`);
  if (format === 1 && checksum === undefined) return part === 'checkpoint' ? (value as Unfinished) : { [part]: value };
  if (!(value instanceof Uint8Array) || crc(value) !== checksum) return undefined;
  const { record, measurements = [], ...rest } = cbor.decode(value) as PartContents;
  return {
    ...rest,
    record: record && withMeasurements(record, rest.checkpoint?.saved.state.measurements ?? measurements),
  };
}
