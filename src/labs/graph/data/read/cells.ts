// What the cells of a column show it to be fit for.
import { bareHeading, type EdgeRole } from '../../../../io/headings';
import type { Row } from '../../../../io/sources';
import { FINE_STEPS, isDate, isNumber, isUnixTime, NO_TIME, numberOf } from '../../../../io/times';

/** How surely a column holds times. One that never varies is half a grade lower. */
export const GRADE = { numbers: 1, sorted: 2, calendar: 3 };

export interface Column {
  place: number;
  /** Its heading as written, and without case and punctuation. */
  title: string;
  heading: string;
  values: Set<string>;
  holds: 'dates' | 'numbers' | 'text';
  grade: number;
  /** Whether its values come twice or more on average; hardly ever twice; or once each, counting the rows. */
  repeats: boolean;
  isRowId: boolean;
  isCounter: boolean;
  fits: Record<EdgeRole, boolean>;
}

/** Fewer rows can bear nothing out, or belie it. */
export const FEWEST_ROWS = 8;
const CELLS_PARSED = 30;
const MOST_RATINGS = 21;
/** Small ids of different kinds coincide by chance, up to about this share or this number. */
const [CHANCE_OVERLAP, FEWEST_SHARED] = [0.3, 6];

export function columnAt(place: number, title: string, rows: Row[]): Column {
  const cells = rows.map((row) => row.cells[place] ?? '').filter((cell) => !NO_TIME.test(cell));
  const some = cells.filter((_, i) => i % Math.ceil(cells.length / CELLS_PARSED) === 0);
  const most = (test: (cell: string) => boolean): boolean => 2 * some.filter(test).length >= (some.length || 1);
  const values = new Set(cells);
  const holds = most(isDate) ? 'dates' : most(isNumber) ? 'numbers' : 'text';
  const numbers = holds === 'numbers' ? cells.map(numberOf) : [];
  const isSorted = holds === 'numbers' && numbers.every((number, i) => !(number < numbers[i - 1]));
  const lines = Math.max(rows.length - 1, rows[rows.length - 1].line - rows[0].line);
  const isCounter = isSorted && values.size === rows.length && numbers[rows.length - 1] - numbers[0] <= lines;
  const hasFractions = numbers.filter((number) => number % 1).length > numbers.length / 10;

  const [isJudged, heading] = [rows.length >= FEWEST_ROWS, bareHeading(title)];
  const [varies, isRowId] = [values.size > 1 || !isJudged, isJudged && values.size > 0.9 * cells.length];
  const ofSteps = isSorted && varies && !isCounter ? GRADE.sorted : GRADE.numbers;
  const grade = (holds === 'dates' || most(isUnixTime) ? GRADE.calendar : ofSteps) - Number(!varies) / 2;
  const isEntity = holds === 'text' || (holds === 'numbers' && (!isJudged || (varies && !hasFractions)));
  // Gephi's Type says only that an edge is directed, and a label of 0 or 1 is a class to predict.
  const isOther = most((cell) => (heading === 'label' ? /^-?[01](\.0)?$/ : /^(un)?directed$/i).test(cell));
  const isFew = !isRowId && !(hasFractions && values.size > MOST_RATINGS);
  const relation = holds !== 'dates' && isFew && !isOther && (!isJudged || cells.length > rows.length / 3);
  const time = holds !== 'text' && (!hasFractions || numbers.some((number) => number >= FINE_STEPS));
  const [repeats, fits] = [values.size <= cells.length / 2, { subject: isEntity, relation, object: isEntity, time }];
  return { place, title, heading, values, holds, grade, repeats, isRowId, isCounter, fits };
}

/** The share of two columns' values that both have, beyond chance. Subjects and objects usually share many. */
export function overlapOf(a: Column, b: Column): number {
  const shared = [...a.values].filter((value) => b.values.has(value)).length;
  // One shared value may be a word for "unknown", or all that both columns hold.
  const share = Math.max(0, shared - 1) / (a.values.size + b.values.size - shared || 1);
  return [a.holds, b.holds].includes('numbers') && (share < CHANCE_OVERLAP || shared < FEWEST_SHARED) ? 0 : share;
}
