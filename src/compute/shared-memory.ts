/** In Wasm's binary format, a memory's limits are a flag, its least pages, and its most: here 65,536, in these bytes. */
const MOST_PAGES = [0x80, 0x80, 0x04];
const [HAS_MOST, SHARED] = [0b01, 0b10];

/**
 * The same module, with a memory that threads can share. tfjs's own threaded build would start a pool of workers, and
 * does not run in Node.
 */
export function withSharedMemory(binary: Uint8Array): Uint8Array<ArrayBuffer> {
  const most = binary.findIndex((_, i) => MOST_PAGES.every((byte, j) => binary[i + j] === byte));
  // The least pages take one byte in the kernels' module, and two in tfjs's.
  const flag = [most - 2, most - 3].find((place) => binary[place] === HAS_MOST);
  if (flag === undefined) throw new Error("A Wasm module's memory was not found.");
  return binary.with(flag, HAS_MOST | SHARED);
}

/**
 * A page has shared buffers only if its host has isolated it, and in WebKitGTK not even then. A shared memory reserves
 * all that it might grow to, which a phone may refuse.
 */
export function canShareMemory(): boolean {
  if (!crossOriginIsolated) return false;
  try {
    const { buffer } = new WebAssembly.Memory({ initial: 1, maximum: 65_536, shared: true });
    return buffer instanceof SharedArrayBuffer;
  } catch {
    return false;
  }
}
