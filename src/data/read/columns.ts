import { InputError, quoted } from '../../core/errors';
import type { Row } from './rows';
import { looksLikeTime, unreadableTime } from './times';

export interface Columns {
  /** Of the subject, relation, object and time. */
  places: number[];
  header?: string[];
  /** How many rows come before the events. */
  preamble: number;
}

/** For each role, its names from the likeliest down. */
const HEADINGS = {
  subject: 'subject head source actor1 subj sub src from actor s h',
  relation: 'relation predicate eventtext relationship rel pred verb action eventtype eventcode event type r p',
  object: 'object tail target actor2 obj dst destination to o',
  time: 'time date timestamp eventdate datetime sqldate day when ts step timestep start startdate since year t',
};

const ROWS_SEARCHED = 20;
const FOR_SOCIAL_EVENTS = 'Social events need a header with event, and intent or reaction.';

export const bareHeading = (cell: string): string => cell.toLowerCase().replace(/[^a-z0-9]/g, '');

function placesByName(cells: string[]): number[] {
  const headings = cells.map(bareHeading);
  return Object.values(HEADINGS).map((names) => {
    const spellings = names.split(' ').flatMap((name) => ['', 'name', 'entity', 'id'].map((suffix) => name + suffix));
    return spellings.map((spelling) => headings.indexOf(spelling)).find((place) => place >= 0) ?? -1;
  });
}

export function namesAllColumns(cells: string[]): boolean {
  return !placesByName(cells).includes(-1);
}

/** Finds the four columns by the names in a header, or else by position. */
export function findColumns(rows: Row[], file: string): Columns {
  const top = rows.slice(0, ROWS_SEARCHED);
  for (const [index, { cells, line }] of top.entries()) {
    if (cells.some(looksLikeTime)) continue;
    const places = placesByName(cells);
    if (!places.includes(-1)) return { places, header: cells, preamble: index + 1 };
    const misplaced = places.some((place, role) => place >= 0 && place !== role + Number(cells[0] === ''));
    if (misplaced && places.filter((place) => place >= 0).length >= 2) {
      const missing = Object.keys(HEADINGS).filter((_, role) => places[role] < 0);
      throw new InputError(
        `${file}, line ${line}: the header names no ${missing.join(' or ')} column. Give the column that name.`,
      );
    }
  }

  const first = top.findIndex(({ cells }) => cells.slice(3).some(looksLikeTime));
  if (first < 0) {
    const { line, cells } = top.find((row) => row.cells.length >= 4 && /\d/.test(row.cells[3])) ?? top[0];
    if (cells.length >= 4) {
      const { message } = unreadableTime({ text: cells[3], where: `${file}, line ${line}` });
      throw new InputError(/\d/.test(cells[3]) ? message : `${message} ${FOR_SOCIAL_EVENTS}`);
    }
    throw new InputError(
      `${file}, line ${line}, needs a subject, a relation, an object and a time, but holds ${quoted(cells.join(' | '))}. ${FOR_SOCIAL_EVENTS}`,
    );
  }
  // A column that is empty in every row is none. Only a column with a time in it can be the fourth.
  const body = top.slice(first);
  const filled = [...top[first].cells.keys()].filter((place) => body.some(({ cells }) => cells[place]));
  const fourFrom = (places: number[]): number[] | undefined =>
    looksLikeTime(top[first].cells[places[3]] ?? '') ? places.slice(0, 4) : undefined;
  const places = fourFrom(filled) ?? [0, 1, 2, 3];

  // Above the first event, a row with a number or nothing for its time is an event too, and will be judged as one.
  const isEvent = ({ cells }: Row): boolean => Boolean(cells[places[2]]) && /^$|\d/.test(cells[places[3]] ?? 'no');
  const preamble = top.findIndex((row, index) => index === first || isEvent(row));
  const header = top[preamble - 1]?.cells.length >= 4 ? top[preamble - 1].cells : undefined;
  // pandas and R write an index column that has no name.
  const named = header && fourFrom(filled.filter((place) => header[place]));
  return { places: named ?? places, header, preamble };
}
