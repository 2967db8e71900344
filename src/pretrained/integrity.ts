// The hub's files are not pinned, so a download is checked by its format, and a cached copy by its checksum.
import { readSafetensors } from './safetensors';

const GRAPH_FIELD = 7;

/** An ONNX model is a run of protobuf fields, each a number or a length and that many bytes. One is its graph. */
function isOnnx(bytes: Uint8Array): boolean {
  let [at, hasGraph] = [0, false];
  const varint = (): number => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = bytes[at++] ?? 0;
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  };
  while (at < bytes.length) {
    const [tag, value] = [varint(), varint()];
    if (tag % 8 === 2) at += value;
    else if (tag % 8 !== 0) return false;
    hasGraph ||= tag === 8 * GRAPH_FIELD + 2;
  }
  return hasGraph && at === bytes.length;
}

/** Whether some bytes are a file of this kind, from beginning to end. */
export function isWhole(path: string, bytes: Uint8Array): boolean {
  try {
    if (path.endsWith('.json')) return JSON.parse(new TextDecoder().decode(bytes)) instanceof Object;
    return path.endsWith('.onnx') ? isOnnx(bytes) : readSafetensors(bytes, path).size > 0;
  } catch {
    return false;
  }
}
