import { InputError } from '../core/errors';
import { limitOf } from '../core/limits';
import type { Settings, ValuesOf } from '../core/settings';
import type { GraphDataset } from './graph';
import { MONTH_NAMES, SECONDS_A_DAY } from './time';

export const windowSettings = {
  tasks: {
    label: 'Tasks',
    help: 'How many time windows are learned, one after another. With calendar windows, the most that are.',
    default: 6,
    min: 1,
    max: limitOf('tasks'),
    whole: true,
  },
  window: {
    label: 'A task is',
    help: 'An equal part of the time, or a calendar period in UTC. Weeks begin on Monday.',
    default: 'equal',
    choices: {
      equal: 'An equal part',
      day: 'A day',
      week: 'A week',
      month: 'A month',
      'two-months': 'Two months',
      year: 'A year',
    },
  },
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
  },
  startDate: {
    label: 'Start date',
    help: 'For a file with step numbers: the date of time 0.',
    default: '',
    date: true,
  },
} satisfies Settings;

type Values = ValuesOf<typeof windowSettings>;

export type Calendar = Pick<Values, 'timeUnit' | 'startDate'>;

const UNIT_SECONDS = { second: 1, minute: 60, '15min': 900, hour: 3600, day: SECONDS_A_DAY };

/** A way of cutting time up. Windows are numbered from 0. */
export interface Windows {
  count: number;
  of(time: number): number;
  /** `from` and `to` are the times of the window's own first and last events. */
  name(window: number, from: number, to: number): string;
}

/** Gives the date of a time, if that can be known. */
function calendarOf(
  { clock }: Pick<GraphDataset, 'clock'>,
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

const dayOf = (date: Date): number => Math.floor(date.getTime() / (1000 * SECONDS_A_DAY));
const yearOf = (date: Date): number => date.getUTCFullYear();
const monthOf = (date: Date): number => 12 * date.getUTCFullYear() + date.getUTCMonth();
/** Day 0 was a Thursday. */
const weekOf = (date: Date): number => Math.floor((dayOf(date) + 3) / 7);
const monthName = (month: number): string => `${MONTH_NAMES[month % 12]} ${Math.floor(month / 12)}`;

function datesBetween(from: Date, to: Date): string {
  return [...new Set([from, to].map((date) => date.toISOString().split('T')[0]))].join(' to ');
}

export function windowsFor(dataset: GraphDataset, first: number, last: number, settings: Values): Windows {
  const { tasks, window: kind } = settings;
  const dateOf = calendarOf(dataset, settings);
  if (kind === 'equal') {
    // Windows shorter than a day or two would share their dates.
    const dated = dateOf && dayOf(dateOf(last)) - dayOf(dateOf(first)) >= tasks - 1;
    return {
      count: tasks,
      of: (time) => Math.floor(((time - first) * tasks) / (last - first + 1)),
      name: (window, from, to) =>
        dataset.windowNames?.[window] ?? (dated ? datesBetween(dateOf(from), dateOf(to)) : `Period ${window + 1}`),
    };
  }
  if (!dateOf) {
    throw new InputError(
      `${dataset.name} has step numbers, not dates. For window ${kind}, set timeUnit and startDate too; or set window to equal.`,
    );
  }
  const periodOf = { day: dayOf, week: weekOf, month: monthOf, 'two-months': monthOf, year: yearOf }[kind];
  const [start, length] = [periodOf(dateOf(first)), kind === 'two-months' ? 2 : 1];
  const of = (time: number): number => Math.floor((periodOf(dateOf(time)) - start) / length);
  const months = (window: number): string =>
    [...new Set([0, length - 1].map((i) => monthName(start + length * window + i)))].join(' to ');
  return {
    count: of(last) + 1,
    of,
    name: (window, from, to) => (periodOf === monthOf ? months(window) : datesBetween(dateOf(from), dateOf(to))),
  };
}

/** The date of each time, if that can be known. */
export function datesInWords(
  dataset: Pick<GraphDataset, 'clock'>,
  calendar: Calendar,
  times: number[],
): string[] | undefined {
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
