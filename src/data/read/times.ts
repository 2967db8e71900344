import { InputError, quoted } from '../../core/errors';
import type { Clock } from '../graph';
import { MONTH_NAMES, SECONDS_A_DAY } from '../time';
import { wholeNumberOf, type Token } from './vocabulary';

type DayOrder = 'day first' | 'month first';

const TIME_OF_DAY =
  /(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$|^((?:18|19|20)\d\d)(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4})$/;
const IN_WORDS =
  /^(?:[a-z]+,? )??(?:(\d{1,2})(?:st|nd|rd|th)?[ -]([a-z]{3,})\.?|([a-z]{3,})\.? (\d{1,2})(?:st|nd|rd|th)?),?[ -](\d{4})$/i;

function calendarParts(text: string, order: DayOrder): number[] | undefined {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1).filter(Boolean).map(Number);
  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) return (order === 'day first' ? [4, 3, 1] : [4, 1, 3]).map((group) => Number(yearLast[group]));
  const words = IN_WORDS.exec(text);
  if (!words) return undefined;
  const month = MONTH_NAMES.findIndex((name) => name.toLowerCase().startsWith((words[2] ?? words[3]).toLowerCase()));
  return [Number(words[5]), month + 1, Number(words[1] ?? words[4])];
}

/** Seconds since 1970. A time with no zone is taken as UTC, so a file reads the same everywhere. */
function secondsOf(text: string, order: DayOrder): number | undefined {
  const clock = TIME_OF_DAY.exec(text);
  const parts = calendarParts(clock ? text.slice(0, clock.index) : text, order);
  if (!parts) return undefined;
  const date = new Date(0);
  date.setUTCFullYear(parts[0], parts[1] - 1, parts[2]);
  if (date.getUTCMonth() !== parts[1] - 1 || date.getUTCDate() !== parts[2]) return undefined;
  if (!clock) return date.getTime() / 1000;

  const [hour, minute, second, , , zoneHours, zoneMinutes] = clock.slice(1).map((part) => Number(part ?? 0));
  if (hour > 24 || minute > 59 || second > 60) return undefined;
  const hours = clock[4] ? (hour % 12) + (clock[4].toLowerCase() === 'pm' ? 12 : 0) : hour;
  const zone = (clock[5] === '-' ? -1 : 1) * (zoneHours * 60 + zoneMinutes);
  return date.getTime() / 1000 + (hours * 60 + minute - zone) * 60 + second;
}

export function looksLikeTime(text: string): boolean {
  return (wholeNumberOf(text) ?? secondsOf(text, 'day first') ?? secondsOf(text, 'month first')) !== undefined;
}

export function unreadableTime({ text, where }: Token): InputError {
  return new InputError(`${where}: the time ${quoted(text)} is not a whole number or a real date, such as 2014-01-31.`);
}

/** Reads a whole column of times, since only the whole can tell step numbers from dates and days from months. */
export function readTimes(tokens: Token[]): { values: number[]; clock: Clock } {
  const readings = (['day first', 'month first'] as const).map((order) =>
    tokens.map(({ text }) => secondsOf(text, order)),
  );
  const [seconds, rival] = readings.filter((reading): reading is number[] => !reading.includes(undefined));
  if (seconds) {
    const unclear = rival && tokens.find((_, i) => seconds[i] !== rival[i]);
    if (unclear) {
      throw new InputError(
        `${unclear.where}: day and month cannot be told apart in ${quoted(unclear.text)}. Write dates as 2014-01-31.`,
      );
    }
    const wholeDays = seconds.every((value) => value % SECONDS_A_DAY === 0);
    return wholeDays
      ? { values: seconds.map((value) => value / SECONDS_A_DAY), clock: 'days' }
      : { values: seconds, clock: 'seconds' };
  }
  const steps = tokens.map(({ text }) => wholeNumberOf(text));
  if (!steps.includes(undefined)) return { values: steps as number[], clock: 'steps' };

  // The culprit is the first token that breaks the reading which fits the most.
  const misses = (reading: (number | undefined)[]): number => reading.filter((value) => value === undefined).length;
  const [likeliest] = [...readings, steps].sort((a, b) => misses(a) - misses(b));
  const culprit = tokens[likeliest.indexOf(undefined)];
  if (!looksLikeTime(culprit.text)) throw unreadableTime(culprit);
  const usual = tokens[likeliest.findIndex((value) => value !== undefined)];
  throw new InputError(
    `${culprit.where}: the time ${quoted(culprit.text)} is not written like the others, such as ${quoted(usual.text)}.`,
  );
}
