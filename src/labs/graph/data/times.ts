// A time as a person types or reads it.
import { InputError, quoted } from '../../../core/errors';
import { datesInWords, SECONDS_A_DAY, stepOn, type Calendar } from '../../../io/calendar';
import type { Graph } from './graph';

type Clocked = Pick<Graph, 'clock'>;

const ISO = /^(?:step )?(-?\d+)$|^(\d{4}-\d\d-\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?Z?)?$/;

/** A date where one can be known, and else the step. */
export const timeOnCalendar = (time: number, graph: Clocked, calendar: Calendar): string =>
  datesInWords(graph, calendar, [time])?.[0] ?? `step ${time}`;

/** Takes a date in UTC, with or without a time of day, or a step if the data has steps. `what` is for the message. */
export function timeFrom(text: string, { clock }: Clocked, calendar: Calendar, what: string): number {
  const [, step, date = '', hours = 0, minutes = 0, seconds = 0] = ISO.exec(text.trim()) ?? [];
  if (clock === 'steps' && step) return Number(step);
  const unit = clock === 'days' ? 'day' : 'second';
  const own = clock === 'steps' ? calendar : ({ timeUnit: unit, startDate: '1970-01-01' } as const);
  const time = stepOn(date, (3600 * +hours + 60 * +minutes + +seconds) / SECONDS_A_DAY, own);
  if (time !== undefined && Number.isFinite(time)) return Number(time.toFixed(4));
  const wanted = [clock === 'steps' && 'a step number', own.timeUnit !== 'unknown' && 'a date such as 2014-01-31'];
  throw new InputError(`${what} must be ${wanted.filter(Boolean).join(' or ')}, not ${quoted(text)}.`);
}
