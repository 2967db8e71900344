// Numbers as spreadsheets write them, with a decimal point or a decimal comma.
import { InputError, quoted } from '../../../../core/errors';

export const MISSING = /^(|-|\?|na|n\/a|#n\/a|nan|null|none)$/i;

const NOTATIONS = {
  point: /^[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  comma: /^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i,
};
export type Notation = keyof typeof NOTATIONS;

const TRUTHS = new Map(Object.entries({ true: 1, false: 0 }));

/** Without the sign of a currency or of per cent, and without spaces between thousands. */
const bare = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/[%$€£¥]|(?<=\d)[\s'’](?=\d{3})/g, '')
    .trim();

/** NaN if the cell is no number. */
export function numberIn(cell: string, notation: Notation): number {
  if (/^\d+$/.test(cell)) return Number(cell);
  const text = bare(cell);
  if (!NOTATIONS[notation].test(text)) return TRUTHS.get(text.toLowerCase()) ?? NaN;
  const value = Number(notation === 'point' ? text.replaceAll(',', '') : text.replaceAll('.', '').replace(',', '.'));
  return cell.includes('%') ? value / 100 : value;
}

export const isNumber = (cell: string): boolean =>
  !Number.isNaN(numberIn(cell, 'point')) || !Number.isNaN(numberIn(cell, 'comma'));

/** The notation that some cells are in. One such as 1,234 reads in both, and is refused if no other cell decides. */
export function notationOf(cells: string[], where: string): Notation {
  const marked = cells.filter((cell) => /[.,]/.test(cell));
  const only = (own: Notation, other: Notation): number =>
    marked.filter((cell) => Number.isNaN(numberIn(cell, other)) && !Number.isNaN(numberIn(cell, own))).length;
  const [points, commas] = [only('point', 'comma'), only('comma', 'point')];
  const unclear = points + commas === 0 && marked.find((cell) => cell.includes(',') && isNumber(cell));
  if (!unclear) return commas > points ? 'comma' : 'point';
  throw new InputError(
    `In ${where}, the comma of ${quoted(unclear)} may be a decimal one or may mark thousands. Write decimals with a point, and thousands with no mark.`,
  );
}
