// The range of times that is kept: the one asked for, less any stray times.
import { InputError, quoted } from '../../../../core/errors';
import { SECONDS_A_DAY } from '../../../../io/calendar';
import { Question, type ReadOptions } from '../../../../io/options';
import type { Times } from '../../../../io/times';
import { whereIs } from '../../../../io/vocabulary';
import { timeInWords } from '../graph';
import type { EventTable } from './event-table';

const FEWEST_EVENTS = 10;
/** At most this share of the events, at either end, can be strays. */
const STRAY_SHARE = 0.05;
/** A gap of twice the others' span leaves at least half of any six equal windows empty. */
const STRAY_GAP = 2;

const edgeInWords = (time: number, { kind }: Times): string =>
  String(timeInWords(time, kind === 'steps' ? kind : 'seconds')).split('T')[0];

function edgeOf(text: string, { kind }: Times, name: string): number {
  if (kind === 'steps' && /^-?\d+$/.test(text)) return Number(text);
  if (kind !== 'steps' && new Date(text).toJSON()?.split('T')[0] === text) return Date.parse(text) / 1000;
  const wanted = kind === 'steps' ? 'a whole number, since the times are step numbers' : 'a date such as 2014-01-31';
  throw new InputError(`The range's ${name} must be ${wanted}, not ${quoted(text)}.`);
}

/** The first and last of some sorted times that are no strays. An end that a person chose has none. */
function withoutStrays(sorted: Float64Array, leastGap: number, { from, to }: ReadOptions): [number, number] {
  const few = sorted.length < FEWEST_EVENTS ? 0 : Math.ceil(STRAY_SHARE * sorted.length);
  let [low, high] = [from ? 0 : few, sorted.length - 1 - (to ? 0 : few)];
  const isNear = (gap: number): boolean => gap <= Math.max(leastGap, STRAY_GAP * (sorted[high] - sorted[low]) || gap);
  for (;;) {
    if (low > 0 && isNear(sorted[low] - sorted[low - 1])) low--;
    else if (high < sorted.length - 1 && isNear(sorted[high + 1] - sorted[high])) high++;
    else return [sorted[low], sorted[high]];
  }
}

/** Skips the events whose time cannot be read or is not wanted, and asks about strays unless `mayStray`. */
export function keepInRange(table: EventTable, times: Times, options: ReadOptions, mayStray: boolean): void {
  const { values, tokens } = times;
  const day = times.kind === 'steps' ? 1 : SECONDS_A_DAY;
  const first = options.from ? edgeOf(options.from, times, 'start') : -Infinity;
  const last = options.to ? edgeOf(options.to, times, 'end') + day - 1 : Infinity;
  if (first > last) throw new InputError(`The range begins at ${options.from}, after its end at ${options.to}.`);
  const known = new Float64Array(table.column('time')).map((token) => values[token]).filter(Number.isFinite);
  const wanted = known.sort().filter((time) => time >= first && time <= last);
  const span = (all: ArrayLike<number>): string[] =>
    [all[0], all[all.length - 1]].map((time) => edgeInWords(time, times));
  if (wanted.length === 0)
    throw new InputError(`No event lies within the range. The times run from ${span(known).join(' to ')}.`);

  const [low, high] = mayStray ? [first, last] : withoutStrays(wanted, day, options);
  const reasons = Array.from(values, (time) => {
    if (Number.isNaN(time)) return 'a time that cannot be read';
    if (time < first || time > last) return 'a time outside the range';
    return time < low || time > high ? 'a stray time' : undefined;
  });
  const stray = tokens[reasons.indexOf('a stray time')];
  if (!stray || options.skipBadRows) return table.skipByTime(reasons);
  const range = ([from, to]: string[]): ReadOptions => ({
    ...(wanted[0] < low && { from }),
    ...(wanted[wanted.length - 1] > high && { to }),
  });
  const cause = `the time ${quoted(stray.text)} lies far from the others, which run from ${span([low, high]).join(' to ')}`;
  throw new Question(`${whereIs(stray)}: ${cause}. It would leave most windows empty.`, [
    { label: 'Leave such times out', options: range(span([low, high])) },
    { label: 'Keep them', options: range(span(wanted)) },
  ]);
}
