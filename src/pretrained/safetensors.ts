import { InputError } from '../core/errors';

export interface StoredTensor {
  shape: number[];
  /** Decoded when asked for, since a file holds tensors that are never used. */
  values(): Float32Array;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const size = exponent === 0 ? fraction * 2 ** -14 : exponent < 31 ? (1 + fraction) * 2 ** (exponent - 15) : Infinity;
  return bits >> 15 ? -size : size;
}

const DECODERS: Record<string, { bytes: number; decode(buffer: ArrayBuffer): Float32Array } | undefined> = {
  F32: { bytes: 4, decode: (buffer) => new Float32Array(buffer) },
  F16: { bytes: 2, decode: (buffer) => Float32Array.from(new Uint16Array(buffer), fromHalf) },
  BF16: {
    bytes: 2,
    decode: (buffer) => new Float32Array(Uint32Array.from(new Uint16Array(buffer), (bits) => bits << 16).buffer),
  },
};

/** The floating-point tensors of a safetensors file: the header's length in 8 bytes, the header as JSON, then the data. */
export function readSafetensors(bytes: Uint8Array, label: string): Map<string, StoredTensor> {
  const tensors = new Map<string, StoredTensor>();
  try {
    const start = 8 + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(8, start))) as Record<string, Entry>;
    for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(header)) {
      const decoder = DECODERS[dtype];
      if (!decoder) continue;
      const data = bytes.subarray(start + offsets[0], start + offsets[1]);
      if (data.length !== shape.reduce((size, length) => size * length, decoder.bytes)) throw new RangeError();
      tensors.set(name, { shape, values: () => decoder.decode(new Uint8Array(data).buffer) });
    }
  } catch {
    throw new InputError(`${label} is not a whole safetensors file.`);
  }
  return tensors;
}

export interface FloatTensor {
  shape: number[];
  values: Float32Array;
}

export function writeSafetensors(tensors: Record<string, FloatTensor>, metadata: Record<string, string>): Uint8Array {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, { shape, values }]): [string, Entry] => [
    name,
    { dtype: 'F32', shape, data_offsets: [end, (end += values.byteLength)] },
  ]);
  const header = new TextEncoder().encode(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }));
  // Spaces pad the header, so that the data is aligned.
  const start = 8 + 8 * Math.ceil(header.length / 8);
  const bytes = new Uint8Array(start + end).fill(' '.charCodeAt(0), 8, start);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(start - 8), true);
  bytes.set(header, 8);
  for (const [name, { data_offsets: offsets }] of entries)
    new Float32Array(bytes.buffer, start + offsets[0]).set(tensors[name].values);
  return bytes;
}
