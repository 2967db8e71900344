import { InputError } from '../core/errors';
import type { Settings, ValuesOf } from '../core/settings';

export const SECONDS_A_DAY = 86_400;

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');

/** What a time counts: a file's own steps, or days or seconds since 1970 in UTC. */
export type Clock = 'steps' | 'days' | 'seconds';

export const calendarSettings = {
  timeUnit: {
    label: 'Time unit',
    help: 'For a file with step numbers: how long 1 is.',
    default: 'unknown',
    choices: {
      unknown: 'Unknown',
      second: 'A second',
      minute: 'A minute',
      '15min': '15 minutes',
      hour: 'An hour',
      day: 'A day',
    },
    sweep: [],
  },
  startDate: {
    label: 'Start date',
    help: 'For a file with step numbers: the date of time 0.',
    default: '',
    date: true,
    sweep: [],
  },
} satisfies Settings;

/** What a file's step numbers mean. */
export type Calendar = ValuesOf<typeof calendarSettings>;

export const NO_CALENDAR: Calendar = { timeUnit: 'unknown', startDate: '' };

const UNIT_SECONDS = { second: 1, minute: 60, '15min': 900, hour: 3600, day: SECONDS_A_DAY };

/** Returns the date of a time, if that can be known. */
export function calendarOf(
  { clock }: { clock: Clock },
  { timeUnit, startDate }: Calendar,
): ((time: number) => Date) | undefined {
  if (clock !== 'steps') return (time) => new Date(1000 * time * (clock === 'days' ? SECONDS_A_DAY : 1));
  if (timeUnit === 'unknown' || !startDate) return undefined;
  const start = Date.parse(startDate);
  return (time) => {
    const date = new Date(start + 1000 * time * UNIT_SECONDS[timeUnit]);
    if (date.getUTCFullYear() <= 9999) return date;
    throw new InputError(`With timeUnit ${timeUnit}, the time ${time} is beyond the year 9999. Choose a shorter unit.`);
  };
}

/** The date of each time, if that can be known. */
export function datesInWords(dataset: { clock: Clock }, calendar: Calendar, times: number[]): string[] | undefined {
  const dateOf = calendarOf(dataset, calendar);
  try {
    return (
      dateOf && times.map((time) => dateOf(time).toISOString().slice(0, -5).replace('T00:00:00', '').replace('T', ' '))
    );
  } catch {
    // A unit that is too long for these steps is refused when tasks are cut. Until then, the steps are shown as they are.
    return undefined;
  }
}

/** The step at which the day begins that is some days after a date, if that is a date. */
export function stepOn(date: string, daysOn: number, { timeUnit, startDate }: Calendar): number | undefined {
  if (timeUnit === 'unknown' || new Date(date).toJSON()?.slice(0, 10) !== date) return undefined;
  return ((Date.parse(date) - Date.parse(startDate)) / 1000 + daysOn * SECONDS_A_DAY) / UNIT_SECONDS[timeUnit];
}
