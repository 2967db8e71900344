import { quoted } from '../../../../core/errors';
import { alternativePlaces, bareHeading, chosenPlace, EDGE_ROLES, placesByName } from '../../../../io/headings';
import { AmbiguityError, type ReadOptions } from '../../../../io/options';
import type { Row } from '../../../../io/sources';
import { isDate, looksLikeTime, NO_TIME, unreadableTime } from '../../../../io/times';
import { wholeNumberOf } from '../../../../io/vocabulary';
import { isPublished, publishedHeadings } from './publishers';

export interface Columns {
  /** Of the subject, relation, object and time. */
  places: number[];
  /** Where a date is spread over several columns: the year's, the month's and perhaps the day's. */
  dateParts?: number[];
  /** The file's own, or its publisher's. */
  headings?: string[];
  /** How many rows come before the events. */
  preamble: number;
  byPosition?: boolean;
  notices: string[];
}

type Chosen = NonNullable<ReadOptions['columns']>;

const FOR_SOCIAL_EVENTS = 'Social events need a header with event, and intent or reaction.';
const INDEX_HEADING = /^(|#|index|id|row[ _]?(id)?|no\.?|x|unnamed: 0)$/i;
const ROWS_THAT_COUNT = 4;

/** Notices for the roles that another column could fill. */
function ambiguityNotices(headings: string[], places: number[], body: Row[], chosen: Chosen): string[] {
  const holdsDates = (place: number): boolean =>
    body.length > 0 && body.every(({ cells }) => isDate(cells[place] ?? ''));
  const alternatives = alternativePlaces(headings, places);
  alternatives[3] = holdsDates(places[3])
    ? alternatives[3].filter(holdsDates)
    : [...[...headings.keys()].filter(holdsDates), ...alternatives[3]];
  return EDGE_ROLES.flatMap((role, i) =>
    alternatives[i].length > 0 && !chosen[role]
      ? [
          `The ${role} is read from the column ${quoted(headings[places[i]])}. ${quoted(headings[alternatives[i][0]])} could be it too.`,
        ]
      : [],
  );
}

function byName(headings: string[], body: Row[], chosen: Chosen): Omit<Columns, 'preamble'> | undefined {
  const places = placesByName(headings, body, chosen);
  if (places.includes(-1)) return undefined;
  const bare = headings.map(bareHeading);
  const parts = ['year', 'month', 'day'].map((name) => bare.indexOf(name));
  const isSmall = (place: number): boolean => body.every(({ cells }) => !isDate(cells[place] ?? ''));
  const isSpread =
    parts[0] >= 0 && parts[1] >= 0 && parts.includes(places[3]) && isSmall(places[3]) && isSmall(parts[1]);
  if (isSpread)
    return { places: places.with(3, parts[0]), dateParts: parts.filter((place) => place >= 0), headings, notices: [] };
  if (!isPublished(bare)) return { places, headings, notices: ambiguityNotices(headings, places, body, chosen) };
  const hasFinerTimes = bare.includes('actor1geoadm2code') && !chosen.time;
  return {
    places,
    headings,
    notices: hasFinerTimes
      ? ['Events are dated by their day. For steps of 15 minutes, take the time from the column DATEADDED.']
      : [],
  };
}

/** A header that names some columns, away from their usual places, must name them all. */
function refuseHalfNamed({ cells, line }: Row, file: string, chosen: Chosen): void {
  const places = placesByName(cells, [], chosen);
  const offset = Number(cells[0] === '');
  const misplaced = places.some((place, role) => place >= 0 && place !== role + offset);
  if (!misplaced || places.filter((place) => place >= 0).length < 2 || cells.some(looksLikeTime)) return;
  const missing = EDGE_ROLES.filter((_, role) => places[role] < 0);
  throw new AmbiguityError(`${file}, line ${line}: the header names no ${missing.join(' or ')} column.`, 'columns');
}

function refuseAsNoEvents(top: Row[], file: string): never {
  const wide = top.filter(({ cells }) => cells.length >= 4);
  const { line, cells } = wide.find((row) => /\d/.test(row.cells[3])) ?? wide[0] ?? top[0];
  const cause =
    cells.length >= 4 && !looksLikeTime(cells[3])
      ? unreadableTime({ text: cells[3], file, line })
      : `${file}, line ${line}, needs a subject, a relation, an object and a time, but holds ${quoted(cells.join(' | '))}.`;
  throw new AmbiguityError(
    /^\S*\d\S*( \S+){0,3}$/.test(cells[3] ?? '') ? cause : `${cause} ${FOR_SOCIAL_EVENTS}`,
    'columns',
  );
}

/** pandas heads columns that have no names 0, 1, 2 and 3, which could be an event too. */
function isNumberedHeader({ cells }: Row, next: Row | undefined): boolean {
  const offset = Number(cells[0] === '');
  const isNumbered = cells.slice(offset).every((cell, i) => cell === String(i));
  return isNumbered && (offset > 0 || (next?.cells.slice(0, 4).some((cell) => !/^\d{0,7}$/.test(cell)) ?? false));
}

/** The columns that hold something, less the index that pandas or R may have put in front. */
function columnsInUse(body: Row[], header: string[] | undefined): number[] {
  const filled = [...body[0].cells.keys()].filter((place) => body.some(({ cells }) => cells[place]));
  const column = (place: number): string[] => body.map(({ cells }) => cells[place]);
  if (filled.length < 5 || !looksLikeTime(body[0].cells[filled[4]])) return filled;
  const [index, origin] = [column(filled[0]), Number(body[0].cells[filled[0]])];
  const counts = [0, 1].includes(origin) && index.every((cell, i) => cell === String(origin + i));
  // The ids of a research file may count too, for a row or two, and its fifth column is all alike.
  const isTelling =
    isDate(body[0].cells[filled[4]]) || (body.length >= ROWS_THAT_COUNT && new Set(column(filled[4])).size > 1);
  const isIndex = INDEX_HEADING.test(header?.[filled[0]] ?? 'none');
  const fourthIsNoTime = !looksLikeTime(body[0].cells[filled[3]]) && index.every((cell) => /^\d+$/.test(cell));
  return isIndex || (counts && isTelling) || fourthIsNoTime ? filled.slice(1) : filled;
}

function placesByPosition(body: Row[], header: string[] | undefined, chosen: Chosen): number[] | undefined {
  const [{ cells }, used] = [body[0], columnsInUse(body, header)];
  const given = EDGE_ROLES.map((role) => (chosen[role] ? chosenPlace(header ?? cells, chosen[role]) : -1));
  // Wikidata's facts say since or until before their year.
  const plain = used.filter((place) => !/^occur(Since|Until)$/.test(cells[place]));
  const named = header ? placesByName(header, body)[3] : -1;
  const dated = plain.find(
    (place) => isDate(cells[place]) && (place > plain[2] || wholeNumberOf(cells[place]) === undefined),
  );
  const fourth =
    looksLikeTime(cells[plain[3]] ?? '') && !(dated !== undefined && dated < plain[3]) ? plain[3] : undefined;
  const time = [given[3], named, fourth, dated].find((place) => place !== undefined && place >= 0);
  if (time === undefined) return undefined;
  const others = plain.filter((place) => place !== time && !given.includes(place));
  const wanted = given.slice(0, 3).filter((place) => place < 0).length;
  if (time !== plain[3] && wanted > 0 && others.length !== wanted) return undefined;
  const places = [...given.slice(0, 3).map((place) => (place < 0 ? (others.shift() ?? -1) : place)), time];
  return places.includes(-1) ? undefined : places;
}

function byPosition(top: Row[], file: string, chosen: Chosen): Columns {
  const isEvent = (row: Row, i: number): boolean =>
    !isNumberedHeader(row, top[i + 1]) &&
    row.cells.filter(Boolean).length >= 4 &&
    (row.cells.slice(3).some(looksLikeTime) || row.cells.some(chosen.time ? looksLikeTime : isDate));
  const first = top.findIndex(isEvent);
  if (first < 0) refuseAsNoEvents(top, file);
  const body = top.slice(first).filter(({ cells }) => cells.length >= 4);
  const timePlace = placesByPosition(body, undefined, chosen)?.[3] ?? 3;

  // Above the first event, a row with a number or nothing for its time is an event too, and will be judged as one.
  const mayBeEvent = (row: Row, i: number): boolean => {
    const time = row.cells[timePlace] ?? 'no';
    const isHeading = isNumberedHeader(row, top[i + 1]) || /^(V|X|col(umn)?|field|Unnamed:)[ _]?\d+$/i.test(time);
    return row.cells.filter(Boolean).length >= 3 && !isHeading && (/\d/.test(time) || NO_TIME.test(time));
  };
  const preamble = top.findIndex((row, i) => i === first || mayBeEvent(row, i));
  const above = top[preamble - 1]?.cells;
  const headings = above?.filter(Boolean).length >= 3 ? above : undefined;
  const places = placesByPosition(body, headings, chosen);
  if (!places) {
    if (!body[0].cells.some(isDate)) refuseAsNoEvents(top.slice(preamble), file);
    throw new AmbiguityError(
      `${file} has no header that says which columns are the subject, the relation, the object and the time.`,
      'columns',
    );
  }

  const { cells } = body[0];
  const hasOtherDates = !isDate(cells[places[3]]) && cells.some(isDate);
  const isGuess =
    EDGE_ROLES.some((role) => !chosen[role]) &&
    (headings || hasOtherDates || places[3] - places[0] !== 3 || places[0] > 0);
  const named = places.map((place, i) => `${EDGE_ROLES[i]} ${headings?.[place] ? quoted(headings[place]) : place + 1}`);
  const notices = [
    ...(isGuess ? [`${file}: the columns are taken by position, as ${named.join(', ')}.`] : []),
    ...(/^occur(Since|Until)$/.test(cells[3])
      ? ['Each row is an event in its year, whether it says since or until.']
      : []),
  ];
  return { places, headings, preamble, byPosition: true, notices };
}

/** Finds the four columns: as they were chosen, by the names in a header, or else by position. */
export function findColumns(top: Row[], file: string, chosen: Chosen = {}): Columns {
  const published = publishedHeadings(top);
  const names = EDGE_ROLES.flatMap((role) => chosen[role] ?? []);
  const candidates = [...top.map(({ cells }) => cells), ...(published ? [published.headings] : [])];
  const unrecognised = names.find((name) => candidates.every((cells) => chosenPlace(cells, name) < 0));
  if (unrecognised !== undefined) {
    const widest =
      published?.headings ??
      candidates.reduce((most, cells) => (cells.filter(Boolean).length > most.filter(Boolean).length ? cells : most));
    throw new AmbiguityError(
      `${file} has no column ${quoted(unrecognised)} among ${widest.slice(0, 30).map(quoted).join(', ')}.`,
      'columns',
    );
  }

  // Columns that were chosen by number say nothing of which row is the header.
  const isNamed = names.some((name) => !/^\d+$/.test(name));
  for (const [index, { cells }] of top.entries()) {
    if (!isNamed && placesByName(cells).filter((place) => place >= 0).length < (names.length > 0 ? 2 : 4)) continue;
    const columns = byName(cells, top.slice(index + 1), chosen);
    if (columns && !looksLikeTime(cells[columns.places[3]])) return { ...columns, preamble: index + 1 };
  }
  const columns = published && byName(published.headings, top, chosen);
  if (columns) return { ...columns, preamble: published.start };
  for (const row of top.slice(
    0,
    Math.max(
      1,
      top.findIndex(({ cells }) => cells.slice(3).some(looksLikeTime)),
    ),
  ))
    refuseHalfNamed(row, file, chosen);
  return byPosition(top, file, chosen);
}
