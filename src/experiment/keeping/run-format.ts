// How a part of a run is stored: with the key of what made it, and a checksum of them both.
import * as cbor from 'cborg/extended';
import crc32 from 'crc-32';
import { InputError } from '../../core/errors';
import { packRows, unpackRows, type PackedRows } from '../../core/packed-rows';
import {
  unmeasured,
  withMeasurements,
  type Checkpoint,
  type RankedQueries,
  type RunRecord,
  type Snapshot,
} from '../record';

const FORMAT = 2;

/** A run that has begun. Before its first checkpoint, there is only the record to say so. */
export interface Unfinished {
  checkpoint?: Checkpoint;
  record?: RunRecord;
  /** Those gathered so far, if they were asked for. */
  ranks?: RankedQueries[][];
}

/** A checkpoint has the fields of `Unfinished`. Any other part has the field of its own name. */
export interface Contents extends Unfinished {
  /** A digest of the run's settings, its data and the lab's version. Format 1 has none. */
  key?: string;
  weights?: Float32Array;
  /** Only a saved file has these with its runs. */
  snapshots?: Snapshot[];
}

export const PARTS = ['record', 'checkpoint', 'weights', 'snapshots'] as const;
export type Part = (typeof PARTS)[number];

type Packed = Omit<Contents, 'record'> & {
  record?: Omit<RunRecord, 'cells' | 'curve'> & Record<'cells' | 'curve', PackedRows>;
};

export interface StoredPart {
  format: number;
  /** A CRC-32, since a large checkpoint is written on the page's own thread. */
  checksum?: number;
  /** From format 2 on, the contents as CBOR. */
  value: unknown;
}

export function encodePart({ record: whole, ...rest }: Contents): StoredPart {
  // A checkpoint holds the measurements already.
  const record = whole && rest.checkpoint ? unmeasured(whole) : whole;
  const packed: Packed = {
    ...rest,
    record: record && { ...record, snapshots: [], cells: packRows(record.cells), curve: packRows(record.curve) },
  };
  const value = cbor.encode(packed);
  return { format: FORMAT, checksum: crc32.buf(value), value };
}

/** Gives undefined if it is damaged. `name` is what a message calls it. */
export function decodePart(stored: StoredPart | null, part: Part, name: string): Contents | undefined {
  const { format = 0, checksum, value } = stored ?? {};
  if (format > FORMAT) throw new InputError(`${name} was saved by a newer version of Forgetting Lab.`);
  if (format === 1 && checksum === undefined) return part === 'checkpoint' ? (value as Unfinished) : { [part]: value };
  if (!(value instanceof Uint8Array) || crc32.buf(value) !== checksum) return undefined;
  const { record, ...rest } = cbor.decode(value) as Packed;
  if (!record) return rest;
  const held = rest.checkpoint?.saved.state.measurements ?? [];
  const own: RunRecord = { ...record, cells: unpackRows(record.cells), curve: unpackRows(record.curve) };
  return { ...rest, record: withMeasurements(own, Array.isArray(held) ? held : unpackRows(held)) };
}
