import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import crc32 from 'crc-32';

/** The SHA-256 of some text and bytes, end to end. */
export function checksum(...parts: (string | Uint8Array)[]): string {
  const hash = sha256.create();
  for (const part of parts) hash.update(typeof part === 'string' ? new TextEncoder().encode(part) : part);
  return bytesToHex(hash.digest());
}

/** For telling that stored bytes are damaged. On a model's weights, SHA-256 would take seconds. */
export const crc = (bytes: Uint8Array): number => crc32.buf(bytes);
