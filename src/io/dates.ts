// One cell as a date, in the spellings that people and their tools use.
import type { DateOrder } from './options';

const TIME_OF_DAY =
  /(?:T|:|,? +(?:at )?)(\d{1,2})[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(Z|[A-Z]{2,3}[CT])? ?(?:([+-])(\d\d):?(\d\d)?)?(?: \([^)]*\))?$/i;
/** Hours ahead of UTC. Other names, such as IST, mean several zones. */
const ZONES: Record<string, number> = {
  Z: 0,
  UTC: 0,
  GMT: 0,
  EST: -5,
  EDT: -4,
  CST: -6,
  CDT: -5,
  MST: -7,
  MDT: -6,
  PST: -8,
  PDT: -7,
  BST: 1,
  CET: 1,
  CEST: 2,
  EET: 2,
  EEST: 3,
  JST: 9,
};
const QUARTER_OR_WEEK = /^(\d{4})[- ]?(?:Q([1-4])|W([0-5]\d))$/i;
const DOT_NET = /^\/Date\((-?\d{1,14})(?:[+-]\d{4})?\)\/$/;
const COMPACT = /^((?:18|19|20)\d\d)(\d\d)(\d\d)(?:\.0|T?(\d\d)(\d\d)?(\d\d)?Z?)?$/;
/** A spreadsheet may take 20140131 for twenty million. */
const GROUPED = /^(19|20)([ ,.'])(\d{3})\2(\d{3})$/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})[.日]?$/;
/** As in YAGO, where # is a digit that nobody knows, and a year may be short or before the common era. */
const WITH_UNKNOWNS = /^(-?\d[\d#]{0,3})-([\d#]{2})-([\d#]{2})$/;
const MONTH_ALONE = /^(\d{4})[-/](\d\d)$|^(\d{1,2})[-/](\d{4})$/;
const THREE_NUMBERS = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)\.?$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
/** As C and Twitter write it: Jan 31 10:00:00 +0000 2014. */
const YEAR_AFTER_TIME = /^(.+?) +(\d\d:\d\d:\d\d(?: (?:UTC|GMT|[+-]\d{4}))?) (\d{4})$/;
const INTERVAL =
  /^[[(]?(\d{4}(?:-[\d#]{2}){0,2})(?:\/| ?– ?| - | to |, ?)(?:[\d#]{4}(?:-[\d#]{2}){0,2}|present|now|\.\.)?[\])]?$/i;
const LONGEST = 80;

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];
let monthNames: string[][] | undefined;

/** From 1, or NaN. A name may be cut short, if no other month begins so. */
function monthOf(word: string): number {
  monthNames ??= Array.from({ length: 12 }, (_, month) =>
    LANGUAGES.flatMap((language) =>
      (['long', 'short'] as const).map((length) =>
        new Date(Date.UTC(2000, month)).toLocaleString(language, { month: length, timeZone: 'UTC' }).toLowerCase(),
      ),
    ),
  );
  const months = monthNames.flatMap((names, i) =>
    names.some((name) => name.startsWith(word.toLowerCase())) ? [i + 1] : [],
  );
  return months.length === 1 ? months[0] : NaN;
}

/** What had to be assumed of a date. */
export type Assumption = 'century' | 'first day';

interface Day {
  /** The year, month and day. */
  parts: number[];
  assumes?: Assumption;
}

/** Two digits are a year from 1969 to 2068, as in POSIX. */
function dayFrom(year: string, month: number | string, day?: string): Day {
  const century = year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900;
  const parts = [century + Number(year), Number(month), Number(day ?? 1)];
  return { parts, assumes: century > 0 ? 'century' : day === undefined ? 'first day' : undefined };
}

function inWords(text: string): Day | undefined {
  const tokens = text.replace(/(?<=\d)(st|nd|rd|th|er)\b|\b(de|of)\b/gi, '').match(/\p{L}+|\d+/gu) ?? [];
  const [words, numbers] = [tokens.filter((token) => !/\d/.test(token)), tokens.filter((token) => /\d/.test(token))];
  if (words.length !== 1 || words[0].length < 3 || /[^\p{L}\d ,./-]/u.test(text)) return undefined;
  const month = monthOf(words[0]);
  if (numbers.length === 1) return numbers[0].length === 4 ? dayFrom(numbers[0], month) : undefined;
  const [day, year] = numbers[0]?.length === 4 ? numbers.toReversed() : numbers;
  return numbers.length === 2 && [2, 4].includes(year.length) ? dayFrom(year, month, day) : undefined;
}

function dayOf(text: string, order: DateOrder): Day | undefined {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return dayFrom(yearFirst[1], yearFirst[2], yearFirst[3]);
  const three = THREE_NUMBERS.exec(text);
  if (three) {
    const [, a, , b, c] = three;
    if (order === 'ymd') return a.length === 2 && c.length === 2 ? dayFrom(a, b, c) : undefined;
    return order === 'dmy' ? dayFrom(c, b, a) : dayFrom(c, a, b);
  }
  const partial = WITH_UNKNOWNS.exec(text);
  if (partial) {
    const [year, month, day] = partial.slice(1).map((part) => Number(part.replaceAll('#', '0')));
    return { parts: [year, month || 1, day || 1], assumes: month && day ? undefined : 'first day' };
  }
  const [, year, quarter, week] = QUARTER_OR_WEEK.exec(text) ?? [];
  if (quarter) return dayFrom(year, 3 * Number(quarter) - 2);
  if (week) {
    // The first week of a year is the one that holds 4 January.
    const sinceMonday = (new Date(`${year}-01-04`).getUTCDay() + 6) % 7;
    const monday = new Date(Date.UTC(Number(year), 0, 4 - sinceMonday + 7 * (Number(week) - 1)));
    return { parts: [monday.getUTCFullYear(), monday.getUTCMonth() + 1, monday.getUTCDate()], assumes: 'first day' };
  }
  const month = MONTH_ALONE.exec(text);
  if (month) return dayFrom(month[1] ?? month[4], month[2] ?? month[3]);
  return /\p{L}/u.test(text) ? inWords(text.replace(WEEKDAY, '')) : undefined;
}

export interface Moment {
  /** Since 1970. A time with no zone is taken as UTC, so a file reads the same everywhere. */
  seconds: number;
  assumes?: Assumption;
}

export function startOfYear(year: number): number {
  return new Date(0).setUTCFullYear(year) / 1000;
}

/** Whether the order of day, month and year makes any difference to it. */
export function dependsOnOrder(text: string): boolean {
  return /^\d{1,2}([-/.]) ?\d{1,2}\1/.test(text.normalize('NFKC').replace(WEEKDAY, ''));
}

/** An interval counts as its start. */
export function momentOf(typed: string, order: DateOrder): Moment | undefined {
  if (typed.length > LONGEST) return undefined;
  const spelled = typed.normalize('NFKC').replace(GROUPED, '$1$3$4').replace(/^['+]/, '').replace(WEEKDAY, '');
  const milliseconds = DOT_NET.exec(spelled)?.[1];
  if (milliseconds) return { seconds: Math.floor(Number(milliseconds) / 1000) };
  const start = INTERVAL.exec(spelled)?.[1];
  if (start?.length === 4) return { seconds: startOfYear(Number(start)), assumes: 'first day' };
  const text = (start ?? spelled)
    .replace(YEAR_AFTER_TIME, '$1 $3 $2')
    .replace(
      COMPACT,
      (_, ...[year, month, day, hour = '00', minute = '00', second = '00']: string[]) =>
        `${year}-${month}-${day}T${hour}:${minute}:${second}`,
    );
  // Dots also separate a date's numbers, so a date by itself is tried first.
  const clock = THREE_NUMBERS.test(text) || YEAR_FIRST.test(text) ? null : TIME_OF_DAY.exec(text);
  const day = dayOf(clock ? text.slice(0, clock.index) : text, order);
  if (!day) return undefined;
  const date = new Date(0);
  date.setUTCFullYear(day.parts[0], day.parts[1] - 1, day.parts[2]);
  if (date.getUTCMonth() !== day.parts[1] - 1 || date.getUTCDate() !== day.parts[2]) return undefined;
  if (!clock) return { seconds: date.getTime() / 1000, assumes: day.assumes };

  const [hour, minute, second, , , , zoneHours, zoneMinutes] = clock.slice(1).map((part) => Number(part ?? 0));
  if (hour > 24 || minute > 59 || second > 60) return undefined;
  const hours = clock[4] ? (hour % 12) + (clock[4].toLowerCase() === 'p' ? 12 : 0) : hour;
  const zone = clock[6]
    ? (clock[6] === '-' ? -1 : 1) * (zoneHours * 60 + zoneMinutes)
    : 60 * ZONES[clock[5]?.toUpperCase() ?? 'Z'];
  if (Number.isNaN(zone)) return undefined;
  return { seconds: date.getTime() / 1000 + (hours * 60 + minute - zone) * 60 + second, assumes: day.assumes };
}
