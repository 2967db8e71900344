// One cell as a date, in the spellings that people and their tools use.
import { DateTime, Settings, type TokenParser } from 'luxon';
import { ensure } from '../core/arrays';
import type { DateOrder } from './options';

// Two digits are a year from 1969 to 2068, as in POSIX.
Object.assign(Settings, { twoDigitCutoffYear: 68, defaultLocale: 'en' });

const separated = (...formats: string[]): string[] =>
  ['-', '/', '.', '. '].flatMap((separator) => formats.map((format) => format.replaceAll(' ', separator)));

const IN_ORDER: Record<DateOrder, string[]> = {
  dmy: separated('d M yyyy', 'd M yy'),
  mdy: separated('M d yyyy', 'M d yy'),
  ymd: separated('yy MM dd'),
};
const IN_NUMBERS = [...separated('yyyy M d'), 'yyyy年M月d日', 'yyyy-MM', 'yyyy/MM', 'M-yyyy', 'M/yyyy'];
const IN_WORDS = ['d MMM yyyy', 'MMM d yyyy', 'yyyy MMM d', 'd MMM yy', 'MMM d yy', 'MMM yyyy', 'yyyy MMM'];
const PERIODS = ["yyyy 'Q' q", "kkkk 'W' WW"];
const CLOCKS = ['H:mm:ss', 'H:mm', 'h:mm:ssa', 'h:mma', 'HHmmss', 'HHmm', 'HH'].flatMap((clock) =>
  ['', 'Z', 'ZZZ'].map((zone) => `y ${clock}${zone}`),
);
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];
/** Other names, such as IST, mean several zones. */
const ZONES = 'Z+0 UTC+0 GMT+0 EST-5 EDT-4 CST-6 CDT-5 MST-7 MDT-6 PST-8 PDT-7 BST+1 CET+1 CEST+2 EET+2 EEST+3 JST+9';

/** What no format can say. */
const RESPELLINGS: [RegExp, string][] = [
  [
    /^['"+]|"\^\^.*|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(st|nd|rd|th|er)\b| (de|of|at)(?= )| \(.*\)$/gi,
    '',
  ],
  // An interval counts as its start.
  [/^[[(]?(\d{4}(?:-[\d#]{2}){0,2})(?:\/| ?– ?| - | to |, ?)(?:[\d#]{4}[-\d#]*|present|now|\.\.)?[\])]?$/i, '$1'],
  // C and Twitter put the year after the time.
  [/^(.+?) +(\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$/, '$1 $3 $2'],
  // A spreadsheet may take 20140131 for twenty million.
  [/^(19|20)([ ,.'])(\d{3})\2(\d{3})$/, '$1$3$4'],
  [/^((?:18|19|20)\d\d)(\d\d)(\d\d)(?:\.0|T?((?:\d\d){0,3}Z?))$/, '$1-$2-$3T$4'],
];
const DAY_AND_CLOCK = /^(.*?\d.*?)(?:T(\d.*)?|(?::|,? +)(\d\d?[:.]\d\d.*))?\.?$/;
/** YAGO writes # for a digit that nobody knows, and Wikidata 00 for a month. Their years may be short, or negative. */
const WITH_UNKNOWNS = /^(?!\d\d?-\d\d-\d\d$)(-?\d[\d#]{0,3})-([\d#]{2})-([\d#]{2})$/;
const LONGEST = 80;
const MOST_REMEMBERED = 200_000;

export interface Moment {
  /** Since 1970. A time with no zone is in UTC, so that a file reads the same everywhere. */
  seconds: number;
  assumes?: 'century' | 'first day';
}

const parsers = new Map<string, TokenParser>();

function parse(text: string, formats: string[], locale = 'en'): Moment | undefined {
  for (const format of formats) {
    const parser = ensure(parsers, locale + format, () => DateTime.buildFormatParser(format, { locale }));
    const date = DateTime.fromFormatParser(text, parser, { locale, zone: 'utc' });
    const assumes =
      /\byy\b/.test(format) && date.year > 999 ? 'century' : format.includes('d') ? undefined : 'first day';
    if (date.isValid) return { seconds: date.toSeconds(), assumes };
  }
  return undefined;
}

const results = new Map<string, unknown>();

/** Parsing is slow, and a column has few distinct days and times of day. */
function once<Result>(key: string, compute: () => Result): Result {
  if (results.size > MOST_REMEMBERED) results.clear();
  return (results.get(key) ?? ensure(results, key, compute)) as Result;
}

function monthInEnglish(word: string): string | undefined {
  const month = LANGUAGES.map((locale) => parse(`2000 ${word}`, ['y MMM', 'y MMMM', 'y LLL'], locale)).find(Boolean);
  return month && DateTime.fromSeconds(month.seconds, { locale: 'en', zone: 'utc' }).toFormat('MMM');
}

function dayOf(text: string, order: DateOrder): Moment | undefined {
  const [year, month, day] = (WITH_UNKNOWNS.exec(text) ?? []).slice(1).map((part) => +part.replaceAll('#', '0'));
  if (year !== undefined) {
    const date = DateTime.utc(year, month || 1, day || 1);
    return date.isValid ? { seconds: date.toSeconds(), assumes: month && day ? undefined : 'first day' } : undefined;
  }
  if (/^[\d ./年月-]+日?$/.test(text)) return parse(text, dependsOnOrder(text) ? IN_ORDER[order] : IN_NUMBERS);
  const parts = /^[\p{L}\d ,./-]+$/u.test(text) ? (text.match(/\p{L}+|\d+/gu) ?? []) : [];
  const [word, ...others] = parts.filter((part) => !/\d/.test(part));
  if (!word || others.length > 0) return undefined;
  if (/^[QW]$/i.test(word)) return parse(parts.join(' '), PERIODS);
  const name = word.length > 2 && once(`month ${word}`, () => monthInEnglish(word));
  return name ? parse(parts.join(' ').replace(word, name), IN_WORDS) : undefined;
}

function clockOf(text: string): Moment | undefined {
  const plain = text
    .replace(/(?<=[:.]\d\d[:.]\d\d)[.,]\d+|(GMT|UTC) ?(?=[+-])|\.(?!\d)| /g, '')
    .replaceAll('.', ':')
    .replace(/(Z|[A-Z]{2,3}[CT])$/, (name) => new RegExp(`\\b${name}([+-]\\d)`).exec(ZONES)?.[1] ?? name);
  return parse(`1970 ${plain}`, CLOCKS);
}

export const startOfYear = (year: number): number => new Date(0).setUTCFullYear(year) / 1000;

/** Whether the order of day, month and year makes any difference to it. */
export const dependsOnOrder = (text: string): boolean => /^\D*\d\d?([-/.]) ?\d\d?\1/.test(text.normalize('NFKC'));

export function momentOf(typed: string, order: DateOrder): Moment | undefined {
  // A plain number is no date, unless it has the digits of one.
  if (typed.length > LONGEST || /^(?!(18|19|20)\d{6})-?\d*\.?\d*$/.test(typed)) return undefined;
  const milliseconds = /^\/Date\((-?\d{1,14})(?:[+-]\d{4})?\)\/$/.exec(typed)?.[1];
  if (milliseconds) return { seconds: Math.floor(Number(milliseconds) / 1000) };
  const spelled = RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), typed.normalize('NFKC'));
  const isYears = /^\d{4}$/.test(spelled) && /^\W?\d{4}\D/.test(typed);
  const [, date, iso, clock = iso] = DAY_AND_CLOCK.exec(isYears ? `${spelled}-00-00` : spelled) ?? [];
  const day = date ? once(order + date, () => dayOf(date, order)) : undefined;
  const time = day && clock ? once(`clock ${clock}`, () => clockOf(clock)) : { seconds: 0 };
  return day && time && { seconds: day.seconds + time.seconds, assumes: day.assumes };
}
