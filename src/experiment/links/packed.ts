// A lesson or some plug-ins, as a part of a link.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError } from '../../core/errors';
import { limitOf } from '../../core/limits';

export function packed(json: unknown): string {
  const binary = strFromU8(deflateSync(strToU8(JSON.stringify(json)), { level: 9 }), true);
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** `what` is what a message calls it. */
export function unpacked(text: string, what: string): unknown {
  try {
    const bytes = strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
    // What does not fit is dropped, and then it is no longer JSON.
    return JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(limitOf('experimentBytes')) })));
  } catch {
    throw new InputError(`Its ${what} is damaged, or cut short.`);
  }
}
