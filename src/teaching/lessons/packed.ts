// A teacher's lesson as a part of a link.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError } from '../../core/errors';
import { limitOf } from '../../core/limits';

export function packed(json: unknown): string {
  const letters = Array.from(deflateSync(strToU8(JSON.stringify(json)), { level: 9 }), (byte) =>
    String.fromCharCode(byte),
  );
  return btoa(letters.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function unpacked(text: string): unknown {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
      letter.charCodeAt(0),
    );
    // What does not fit is dropped, and then it is no longer JSON.
    return JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(limitOf('experimentBytes')) })));
  } catch {
    throw new InputError('Its lesson is damaged, or cut short.');
  }
}
