// Tells a table's header and events from the titles and comments above them.
import { commonest } from '../../../../core/arrays';
import { chosenPlace, rolesNamed } from '../../../../io/headings';
import { ROWS_SAMPLED } from '../../../../io/rows';
import type { Row } from '../../../../io/sources';
import { looksLikeTime, NO_TIME } from '../../../../io/times';
import { publishedHeadings, publisherOf, type Publisher } from './publishers';

export interface Table {
  /** The file's own, or its publisher's. Empty if there are none. */
  headings: string[];
  /** Whether they name most of the roles. */
  isNamed: boolean;
  publisher?: Publisher;
  /** How many rows come before the events, and how many cells most rows have. */
  preamble: number;
  width: number;
  /** A sample of the events. */
  rows: Row[];
}

/** A mark with no space after it may begin a hashtag. */
export const isComment = (cells: string[]): boolean => /^[#%]+(\s|$)/.test(cells[0]);

const filled = (cells: string[]): number => cells.filter(Boolean).length;

/** pandas heads columns that have no names 0, 1, 2 and 3, which could be an event too. */
function isNumbered(cells: string[], next: string[] = []): boolean {
  const offset = Number(cells[0] === '');
  const isCounted = cells.slice(offset).every((cell, i) => cell === String(i));
  return isCounted && (offset > 0 || next.slice(0, 4).some((cell) => !/^\d{0,7}$/.test(cell)));
}

/** `choices` are the columns that a person chose. */
export function tableOf(sample: Row[], choices: string[]): Table {
  const top = sample.slice(0, ROWS_SAMPLED).map(({ cells }) => cells);
  const lower = top.slice(top.length >> 1).filter((cells) => !isComment(cells) && cells.length >= 3);
  const [width = 0] = commonest(lower.map(({ length }) => length));
  const scoreOf = (cells: string[]): number => {
    const found = choices.filter((name) => /\D/.test(name) && chosenPlace(cells, name) >= 0).length;
    return found === 0 && cells.some(looksLikeTime) ? 0 : rolesNamed(cells) + 4 * found;
  };
  const below = (preamble: number, headings: string[]): Table => {
    const isEvent = ({ cells }: Row): boolean => !isComment(cells) && String(cells) !== String(headings);
    const [publisher, rows] = [publisherOf(headings), sample.slice(preamble).filter(isEvent)];
    return { headings, isNamed: publisher !== undefined || scoreOf(headings) > 2, publisher, preamble, width, rows };
  };
  // A header may be written as a comment.
  const headers = top.map((cells) => {
    const unmarked = cells.length === width + 1 && /^[#%]+$/.test(cells[0]) ? cells.slice(1) : cells;
    return isComment(cells) && unmarked.length !== width ? [] : unmarked;
  });
  const scores = headers.map(scoreOf);
  const named = scores.indexOf(Math.max(2, ...scores));
  if (named >= 0) return below(named + 1, headers[named]);

  // Any other header is known by having words where the rows below have numbers or dates.
  const places = [...Array(Math.max(...top.map(({ length }) => length))).keys()].filter((place) => {
    const cells = top.map((row) => row[place] ?? '').filter((cell) => !NO_TIME.test(cell));
    return cells.filter(looksLikeTime).length > cells.length / 4;
  });
  const isRow = (cells: string[]): boolean => !isComment(cells) && filled(cells) >= Math.min(3, width);
  const has = (cells: string[], test: (cell: string) => boolean): boolean =>
    isRow(cells) && places.some((place) => test(cells[place] ?? ''));
  const isTime = (cell: string): boolean => /^\W*\d/.test(cell) || looksLikeTime(cell);
  // A title that was cut at its spaces may be longer than any row.
  const fits = (cells: string[]): boolean =>
    top.filter(({ length }) => length >= cells.length).length > 1 || top.length < 4;
  const first = top.findIndex((cells, i) => fits(cells) && !isNumbered(cells, top[i + 1]) && has(cells, isTime));
  const worded = top.slice(0, first).findLastIndex((cells) => has(cells, (cell) => !NO_TIME.test(cell)));
  const last = first < 0 && top.length > 1 ? top.findIndex(isRow) : worded;
  if (last >= 0 && filled(top[last]) >= width - 2 && (first < 0 || fits(top[last]))) return below(last + 1, top[last]);
  const start = top.findIndex((cells, i) => i > last && isRow(cells));
  return below(Math.max(0, start), publishedHeadings(top) ?? []);
}
