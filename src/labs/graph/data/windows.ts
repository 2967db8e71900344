import { InputError } from '../../../core/errors';
import { limitOf } from '../../../core/limits';
import type { Settings, ValuesOf } from '../../../core/settings';
import { calendarOf, calendarSettings, MONTH_NAMES, SECONDS_A_DAY } from '../../../io/calendar';
import type { GraphDataset } from './graph';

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
    sweep: [],
  },
  ...calendarSettings,
} satisfies Settings;

type Values = ValuesOf<typeof windowSettings>;

/** A division of time into windows, numbered from 0. */
export interface Windows {
  count: number;
  of(time: number): number;
  /** `from` and `to` are the times of the window's own first and last events. */
  name(window: number, from: number, to: number): string;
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
