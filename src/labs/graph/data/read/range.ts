// The range of times that --from and --to keep.
import { InputError, quoted } from '../../../../core/errors';
import { SECONDS_A_DAY } from '../../../../io/calendar';
import type { ReadOptions, TimeKind } from '../../../../io/options';

function edgeOf(text: string, kind: TimeKind, name: string): number {
  if (kind === 'steps') {
    if (/^-?\d+$/.test(text)) return Number(text);
    throw new InputError(
      `The times are step numbers, so the range's ${name} must be a whole number, not ${quoted(text)}.`,
    );
  }
  if (new Date(text).toJSON()?.slice(0, 10) === text) return Date.parse(text) / 1000;
  throw new InputError(`The range's ${name} must be a date such as 2014-01-31, not ${quoted(text)}.`);
}

/** The first and last times to keep, in steps or seconds. The last day is kept whole. */
export function rangeOf({ from, to }: ReadOptions, kind: TimeKind): [number, number] {
  const first = from ? edgeOf(from, kind, 'start') : -Infinity;
  const last = to ? edgeOf(to, kind, 'end') + (kind === 'steps' ? 0 : SECONDS_A_DAY - 1) : Infinity;
  if (first > last) throw new InputError(`The range begins at ${from}, after its end at ${to}.`);
  return [first, last];
}
