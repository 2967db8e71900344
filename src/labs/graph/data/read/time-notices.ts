// What was assumed of a column of times, where a person might have meant something else.
import { quoted } from '../../../../core/errors';
import { dependsOnOrder, momentOf, type Assumption } from '../../../../io/dates';
import { TIME_KINDS, type ReadOptions } from '../../../../io/options';
import { isSpreadsheetDay, type Times } from '../../../../io/times';
import { whereIs } from '../../../../io/vocabulary';
import { timeInWords } from '../graph';

const ASSUMED: Record<Assumption, string> = {
  century: 'Years of two digits are taken to lie between 1969 and 2068',
  'first day': 'A date with no day or month is taken as the first',
};

function example({ tokens, values }: Times, i: number): string {
  return `${quoted(tokens[i].text)} is ${String(timeInWords(values[i], 'seconds')).replace('T00:00:00Z', '')} (${whereIs(tokens[i])})`;
}

/** A spreadsheet of another country takes 03/01 for 1 March, and leaves 13/01 as text. */
function halfConverted({ tokens }: Times): string[] {
  const asText = tokens.filter(({ text }) => dependsOnOrder(text));
  const converted = tokens.filter(({ text, file }) => /^\d{4}-\d\d-\d\d/.test(text) && file === asText[0]?.file);
  return converted.length > 0 && converted.every(({ text }) => Number(text.slice(8, 10)) <= 12)
    ? [
        `${whereIs(converted[0])}: dates are written in two ways, as ${quoted(converted[0].text)} and ${quoted(asText[0].text)}. A spreadsheet may have swapped day and month in the first kind: check them.`,
      ]
    : [];
}

function dateNotices(times: Times): string[] {
  const { tokens, values, order = 'dmy' } = times;
  const assumed = tokens.map(({ text }, i) =>
    Number.isNaN(values[i]) ? undefined : (momentOf(text, order) ?? { assumes: 'first day' }).assumes,
  );
  const assumptions = (Object.keys(ASSUMED) as Assumption[]).filter((assumption) => assumed.includes(assumption));
  return [
    ...assumptions.map((assumption) => `${ASSUMED[assumption]}: ${example(times, assumed.indexOf(assumption))}.`),
    ...halfConverted(times),
  ];
}

function guessNotice(times: Times, heading: string): string[] {
  const { kind, values } = times;
  if (kind !== 'steps')
    return [
      `The times are taken as ${TIME_KINDS[kind].replace(/^A /, 'a ')}: ${example(times, values.findIndex(Number.isFinite))}.`,
    ];
  if (values.every(isSpreadsheetDay))
    return [
      "The times are taken as step numbers. They may be a spreadsheet's day numbers (in the command, --times spreadsheet).",
    ];
  return /date|stamp/i.test(heading) || values.some((value) => Math.abs(value) > 1e9)
    ? [
        'The times are taken as step numbers, not as dates. If that is wrong, say what they are (in the command, --times).',
      ]
    : [];
}

export function timeNotices(times: Times, heading: string, options: ReadOptions): string[] {
  if (times.kind === 'dates') return dateNotices(times);
  const rounded = times.tokens.find(({ text }) => /^\d[.,]\d{1,5}E\+(09|1\d)$/.test(text));
  return [
    ...(options.times ? [] : guessNotice(times, heading)),
    ...(rounded ? [`${whereIs(rounded)}: the time ${quoted(rounded.text)} looks rounded by a spreadsheet.`] : []),
  ];
}
