// A whole column of times, since only the whole can tell step numbers from dates, and days from months.
import { quoted } from '../core/errors';
import { SECONDS_A_DAY } from './calendar';
import { dependsOnOrder, momentOf, startOfYear } from './dates';
import { DATE_ORDERS, Question, SKIP_SUCH_ROWS, type DateOrder, type ReadOptions, type TimeKind } from './options';
import { whereIs, wholeNumberOf, type Token } from './vocabulary';

/** One way of reading the column. */
export interface Times {
  kind: TimeKind;
  order?: DateOrder;
  /** Step numbers, or else seconds since 1970. NaN for what cannot be read so. */
  values: Float64Array;
  /** As they were read, which for dates with no separators is not as they were written. */
  tokens: Token[];
  /** The first token of which each thing had to be assumed. */
  assumed?: { century?: number; 'first day'?: number };
}

/** In the other columns, these may well be names. */
export const NO_TIME = /^(|na|<na>|n\/a|#n\/a|nan|nat|null|none|unknown|\\N|[-–—?.]|####-##-##|0000-00-00)$/i;

const UNIX = { unix: 1, 'unix-ms': 1e3, 'unix-us': 1e6, 'unix-ns': 1e9 };
/** Numbers are taken for Unix times if the largest falls between 1976 and 2100. */
const UNIX_SPAN = { after: 2e8, before: 4.1e9 };
/** A spreadsheet counts days from the end of 1899. The span is from 1980 to 2040. */
const SPREADSHEET = { epoch: 25_569, after: 29_220, before: 51_137 };
const YEARS_KEPT = 9999;
/** Steps that run so far lose nothing with their fractions, as with JODIE's seconds. */
export const FINE_STEPS = 10_000;

export function numberOf(text: string): number {
  return wholeNumberOf(text) ?? (/^-?\d+([.,]\d+)?(e\+?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : NaN);
}

export const isDate = (text: string): boolean => (momentOf(text, 'dmy') ?? momentOf(text, 'mdy')) !== undefined;
export const isNumber = (text: string): boolean => !Number.isNaN(numberOf(text));
export const isUnixTime = (text: string): boolean => numberOf(text) > UNIX_SPAN.after;
export const looksLikeTime = (text: string): boolean => isNumber(text) || isDate(text);

function asDates(tokens: Token[], order: DateOrder): Times {
  const assumed: Times['assumed'] = {};
  // Among dates that are spelled out, a year alone is a date too.
  const areSpelled = tokens.some(({ text }) => /\D/.test(text) && isDate(text));
  const values = new Float64Array(tokens.length).map((_, i) => {
    const { text } = tokens[i];
    const moment = momentOf(areSpelled && /^(1\d|20)\d\d$/.test(text) ? `${text}-00-00` : text, order);
    if (moment?.assumes) assumed[moment.assumes] ??= i;
    return moment?.seconds ?? NaN;
  });
  return { kind: 'dates', values, tokens, assumed };
}

function asNumbers(tokens: Token[], kind: Exclude<TimeKind, 'dates'>): Times {
  const isFine = kind === 'steps' && tokens.some(({ text }) => numberOf(text) >= FINE_STEPS);
  const valueOf = (text: string): number => {
    if (kind === 'steps') return wholeNumberOf(text) ?? (isFine && /^\d+\.\d+$/.test(text) ? Math.floor(+text) : NaN);
    const seconds =
      kind === 'years'
        ? startOfYear(wholeNumberOf(text) ?? NaN)
        : kind === 'spreadsheet'
          ? Math.round((numberOf(text) - SPREADSHEET.epoch) * SECONDS_A_DAY)
          : Math.floor(numberOf(text) / UNIX[kind]);
    return Math.abs(new Date(1000 * seconds).getUTCFullYear()) <= YEARS_KEPT ? seconds : NaN;
  };
  return { kind, tokens, values: Float64Array.from(tokens, ({ text }) => valueOf(text)) };
}

export const isSpreadsheetDay = (value: number): boolean => value > SPREADSHEET.after && value < SPREADSHEET.before;

function kindOfNumbers(tokens: Token[], heading: string): Exclude<TimeKind, 'dates'> {
  const numbers = new Float64Array(tokens.map(({ text }) => numberOf(text)).filter(Number.isFinite)).sort();
  if (/date/i.test(heading) && numbers.length > 0 && numbers.every(isSpreadsheetDay)) return 'spreadsheet';
  // A few huge numbers among small ones are more likely typing errors than the only times after 1970.
  const [middle, largest] = [numbers[numbers.length >> 1], numbers[numbers.length - 1]];
  const fits = (unit: number): boolean =>
    largest / unit > UNIX_SPAN.after && largest / unit < UNIX_SPAN.before && Math.abs(middle) / unit > 1e6;
  return (Object.keys(UNIX) as (keyof typeof UNIX)[]).find((kind) => fits(UNIX[kind])) ?? 'steps';
}

const misses = ({ values }: Times): number => values.filter(Number.isNaN).length;

/** From the likeliest down. */
function readingsOf(tokens: Token[], heading: string, { times, dateOrder }: ReadOptions): Times[] {
  if (times && times !== 'dates') return [asNumbers(tokens, times)];
  const unclear = tokens.filter(({ text }) => dependsOnOrder(text));
  // Nobody writes 14/01/31 for the last of January, but some write 14-01-31.
  const mayBeginWithYear = unclear.every(({ text }) => /^\d\d-\d\d-\d\d\b/.test(text));
  const orders = (['dmy', 'mdy', 'ymd'] as const).slice(0, unclear.length === 0 ? 1 : mayBeginWithYear ? 3 : 2);
  const inOrder = (order: DateOrder): Times => ({ ...asDates(tokens, order), ...(unclear.length > 0 && { order }) });
  const dates = (dateOrder ? [dateOrder] : orders).map(inOrder);
  if (times || dates.some((reading) => misses(reading) === 0)) return dates.sort((a, b) => misses(a) - misses(b));
  const numbers = asNumbers(tokens, kindOfNumbers(tokens, heading));
  // 20140230 among real dates is a typing error, and no reason to take them all for steps.
  const mostAreDates = misses(dates[0]) <= tokens.length / 3 && numbers.kind === 'steps';
  return [...dates, ...(mostAreDates ? [] : [numbers])].sort((a, b) => misses(a) - misses(b));
}

/** 31012014, 201401 and 140131, with separators put in. The last two pass for steps, unless they are said to be dates. */
function separated(tokens: Token[], heading: string, { times, dateOrder }: ReadOptions): Token[] {
  const areDates = times === 'dates' || dateOrder !== undefined || /date/i.test(heading);
  const spellings: [boolean, RegExp, string][] = [
    [true, /^([0-3]?\d)([0-3]\d)((?:19|20)\d\d)$/, '$1/$2/$3'],
    [areDates && !dateOrder, /^((?:19|20)\d\d)(0[1-9]|1[0-2])$/, '$1-$2'],
    [areDates, /^(\d\d)([0-3]\d)(\d\d)$/, '$1-$2-$3'],
  ];
  const [, from, to = ''] = spellings.find(([may, form]) => may && tokens.every(({ text }) => form.test(text))) ?? [];
  if (!from || (times ?? 'dates') !== 'dates') return tokens;
  return tokens.map((token) => ({ ...token, text: token.text.replace(from, to) }));
}

function refusalOf({ kind, order, values, tokens }: Times, options: ReadOptions): string {
  const [bad, usual] = [tokens[values.findIndex(Number.isNaN)], tokens[values.findIndex(Number.isFinite)]];
  const start = `${whereIs(bad)}: the time ${quoted(bad.text)}`;
  if (wholeNumberOf(bad.text) === undefined && !isDate(bad.text))
    return `${start} is not a whole number or a real date, such as 2014-01-31.`;
  if (options.dateOrder && order && isDate(bad.text))
    return `${start} is no date with the ${DATE_ORDERS[order].toLowerCase()}.`;
  return options.times || !usual
    ? `${start} cannot be read as ${kind}.`
    : `${start} is not written like the others, such as ${quoted(usual.text)}.`;
}

export function readTimes(written: Token[], heading: string, options: ReadOptions): Times {
  const [best, ...others] = readingsOf(separated(written, heading, options), heading, options);
  const share = misses(best) / written.length;
  if (share === 1 || (share > 0 && !options.skipBadRows))
    throw new Question(refusalOf(best, options), share > 0.75 ? [] : [SKIP_SUCH_ROWS]);
  const rivals = others.filter((other) => other.order && misses(other) === misses(best));
  const unclear = best.tokens.find((_, i) => rivals.some(({ values }) => !Object.is(values[i], best.values[i])));
  if (!unclear) return best;
  const orders = [best, ...rivals].flatMap(({ order }) => order ?? []);
  throw new Question(
    `${whereIs(unclear)}: day and ${orders.includes('ymd') ? 'year' : 'month'} cannot be told apart in ${quoted(unclear.text)}.`,
    orders.map((dateOrder) => ({ label: DATE_ORDERS[dateOrder], options: { dateOrder } })),
  );
}
