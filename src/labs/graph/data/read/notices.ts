// What was assumed of the columns and the times, where a person might have meant something else.
import { quoted } from '../../../../core/errors';
import { dependsOnOrder } from '../../../../io/dates';
import { choiceOf, EDGE_ROLES } from '../../../../io/headings';
import { TIME_KINDS, type ReadOptions } from '../../../../io/options';
import { isSpreadsheetDay, type Times } from '../../../../io/times';
import { whereIs } from '../../../../io/vocabulary';
import { ONLY_RELATION, timeInWords } from '../graph';
import { SINCE_OR_UNTIL } from './candidates';
import type { EventFile } from './event-sources';

const said = (...notices: (string | false | undefined)[]): string[] => notices.filter((notice) => notice) as string[];

export function columnNotices({ source, headings, places, rows, isNamed }: EventFile, options: ReadOptions): string[] {
  const order = EDGE_ROLES.map((role) => `${role} ${choiceOf(headings, places[role])}`).join(', ');
  const isPlain = isNamed || options.columns || order === 'subject 1, relation 2, object 3, time 4';
  const hasFinerTimes = headings.includes('Actor1Geo_ADM2Code') && !options.columns?.time;
  return said(
    !isPlain && `${source.label}: the columns are taken by position, as ${order}.`,
    places.relation < 0 && `No column is read as a relation, so every event has the same: ${quoted(ONLY_RELATION)}.`,
    rows.some(({ cells }) => SINCE_OR_UNTIL.test(cells[3])) && 'A row is an event in its year, be it since or until.',
    hasFinerTimes && 'Events are dated by their day. For steps of 15 minutes, take the time from the column DATEADDED.',
  );
}

function example({ tokens, values }: Times, i: number): string {
  return `${quoted(tokens[i].text)} is ${String(timeInWords(values[i], 'seconds')).replace('T00:00:00Z', '')} (${whereIs(tokens[i])})`;
}

function dateNotices(times: Times): string[] {
  const { tokens, assumed: { century: short = -1, 'first day': partial = -1 } = {} } = times;
  // A spreadsheet of another country takes 03/01 for 1 March, and leaves 13/01 as text.
  const typed = times.order && tokens.find(({ text }) => dependsOnOrder(text));
  const iso = tokens.filter(({ text, file }) => file === typed?.file && /^\d{4}-\d\d-\d\d/.test(text));
  const mayBeSwapped = typed && iso.length > 0 && iso.every(({ text }) => Number(text.slice(8, 10)) <= 12);
  return said(
    short >= 0 && `Years of two digits are taken to lie between 1969 and 2068: ${example(times, short)}.`,
    partial >= 0 && `A date with no day or month is taken as the first: ${example(times, partial)}.`,
    mayBeSwapped &&
      `${whereIs(iso[0])}: dates are written in two ways, as ${quoted(iso[0].text)} and ${quoted(typed.text)}. A spreadsheet may have swapped day and month in the first kind: check them.`,
  );
}

export function timeNotices(times: Times, heading: string, options: ReadOptions): string[] {
  const { kind, values, tokens } = times;
  if (kind === 'dates') return dateNotices(times);
  const rounded = tokens.find(({ text }) => /^\d[.,]\d{1,5}E\+(09|1\d)$/.test(text));
  const mayBeDates = /date/i.test(heading) || values.every(isSpreadsheetDay) || values.some((value) => value > 1e9);
  const guess =
    kind === 'steps'
      ? mayBeDates &&
        'The times are taken as step numbers, not as dates. If they are dates, say of which kind (--times).'
      : `The times are taken as ${TIME_KINDS[kind].replace(/^A /, 'a ')}: ${example(times, values.findIndex(Number.isFinite))}.`;
  return said(
    !options.times && guess,
    rounded && `${whereIs(rounded)}: the time ${quoted(rounded.text)} looks rounded by a spreadsheet.`,
  );
}
