// A dataset that has been read already, as one small file.
import * as cbor from 'cborg/extended';
import { unzlibSync, zlibSync } from 'fflate';
import { crc } from '../core/checksum';
import { InputError } from '../core/errors';
import { isNamed } from '../io/file-names';
import { bytesOf, type Source } from '../io/sources';
import type { Dataset } from './dataset';

/** Not gzip, which some hosts would unpack on the way. */
export const pack = (contents: unknown): Uint8Array => zlibSync(cbor.encode(contents), { level: 9 });
export const unpacked = (bytes: Uint8Array): unknown => cbor.decode(unzlibSync(bytes));

const FORMAT = 1;

/** The ending of a file that holds an updated dataset, which no other files can stand for. */
export const PACKED_ENDING = '.dataset';

export const isPacked = (source: Source): boolean => isNamed(source, /\.dataset$/i);

export function packDataset(dataset: Dataset): Uint8Array {
  const value = pack(dataset);
  return cbor.encode({ format: FORMAT, checksum: crc(value), value });
}

function envelopeIn(bytes: Uint8Array): { format?: number; checksum?: number; value?: unknown } {
  try {
    return { ...(cbor.decode(bytes) as object) };
  } catch {
    return {};
  }
}

export async function unpackDataset(source: Source): Promise<Dataset> {
  const { format = 0, checksum, value } = envelopeIn(await bytesOf(source));
  if (format > FORMAT) throw new InputError(`${source.label} was saved by a newer version of Forgetting Lab.`);
  if (!(value instanceof Uint8Array) || crc(value) !== checksum) throw new InputError(`${source.label} is damaged.`);
  return unpacked(value) as Dataset;
}
