// Whether a table is one of labelled examples, and which of its columns are what.
import { InputError, quoted } from '../../../../core/errors';
import { bareHeading, chosenPlace, namedPlaces } from '../../../../io/headings';
import { Question, type ReadOptions } from '../../../../io/options';
import { ROWS_SAMPLED } from '../../../../io/rows';
import type { Row } from '../../../../io/sources';
import { ROLES } from '../dataset';
import { naturally } from './assemble';
import { isNumber, MISSING } from './numbers';

const HEADINGS = { label: ['label', 'labels', 'class'], text: ['text'], task: ['task'] };
/** These would give the answer away: the label under another name, or the row's number in a table sorted by label. */
const NO_INPUT = /^(|id|index|row|rowid|unnamed\d+|(label|class|target)(id|index)?)$/;
/** A column that goes up by one for this many rows only numbers them. */
const FEWEST_COUNTED = 20;
/** A list of timed edges has few columns. */
const MOST_IN_AN_EDGE_LIST = 8;

export interface Columns {
  /** Empty if the table has no header. */
  headings: string[];
  /** How many rows come before the examples: the header, and any above it. */
  headRows: number;
  /** −1 for a role that has no column. */
  roles: Record<(typeof ROLES)[number], number>;
  /** The places of the inputs, unless the input is a text. */
  numbers: number[];
}

/** A last word of id counts, as in sample_id or sampleId. */
const isNoInput = (heading: string): boolean =>
  NO_INPUT.test(heading.toLowerCase().replace(/[\s:_.]/g, '')) || /[\s_.-][iI][dD]$|[a-z]I[dD]$/.test(heading);

type Chosen = NonNullable<ReadOptions['columns']>;

function placeOf(cells: string[], role: keyof typeof HEADINGS, chosen: Chosen): number {
  if (chosen[role] !== undefined) return chosenPlace(cells, chosen[role]);
  return HEADINGS[role].map((name) => cells.map(bareHeading).indexOf(name)).find((place) => place >= 0) ?? -1;
}

/** Titles may come before the header. A row as full as it may not, or it is an example that happens to say "class". */
function headerIn(rows: Row[], chosen: Chosen): number {
  const filled = rows.slice(0, ROWS_SAMPLED).map(({ cells }) => cells.filter(Boolean).length);
  const start = filled.findIndex((cells, i) => cells > 1 && placeOf(rows[i].cells, 'label', chosen) >= 0);
  return filled.slice(0, Math.max(0, start)).some((cells) => cells >= filled[start]) ? -1 : start;
}

/** The other labs' tables may have a column called label too. One that may be either lab's is asked about. */
function isAnotherLabs({ headings, roles, numbers }: Columns, body: Row[], where: string): boolean {
  const { subject, object, time } = namedPlaces(headings);
  const when = time.at(0)?.[0];
  const others = [...headings.keys()].filter((place) => ![roles.label, roles.task, when].includes(place));
  const isSocial = headings.some((heading) => /^(event|intent)s?$/.test(bareHeading(heading)));
  const isGraph = when !== undefined && subject.length > 0 && object.length > 0;
  const isMostlyWords = 2 * numbers.length < others.filter((place) => !isNoInput(headings[place])).length;
  if (isSocial || isGraph || (roles.text < 0 && isMostlyWords)) return true;

  const mayBeEntities = others.filter((place) => body.some(({ cells }) => !/\d[.,]\d/.test(cells[place] ?? '')));
  if (when === undefined || roles.text >= 0 || headings.length > MOST_IN_AN_EDGE_LIST || mayBeEntities.length < 2)
    return false;
  if (mayBeEntities.some((place) => headings[place] && !numbers.includes(place) && !isNoInput(headings[place])))
    return true;
  throw new Question(`${where} may be a table of labelled examples, or a graph's events.`, [
    {
      label: `Learn to predict ${quoted(headings[roles.label])}`,
      options: { columns: { label: headings[roles.label] } },
    },
    { label: `Read it as a graph, timed by ${quoted(headings[when])}`, options: { columns: { time: headings[when] } } },
  ]);
}

/** Undefined if the rows are no table of this lab's. A column that is chosen by its number means that there is no header. */
export function columnsIn(rows: Row[], chosen: Chosen, where: string): Columns | undefined {
  const isHeadless = Boolean(chosen.label) && Object.values(chosen).every((choice) => /^\d*$/.test(choice));
  const start = isHeadless ? -1 : headerIn(rows, chosen);
  if (rows.length === 0 || (start < 0 && !isHeadless)) return undefined;
  const [headings, body] = [rows[start]?.cells ?? rows[0].cells.map(() => ''), rows.slice(start + 1)];
  const [label, text, task] = ROLES.map((role) => placeOf(headings, role, chosen));
  const roles = { label, text, task };
  const lacking = ROLES.find((role) => chosen[role] && roles[role] < 0);
  if (lacking) throw new InputError(`${where} has no column ${quoted(chosen[lacking])} for the ${lacking}.`);

  const holdsNumbers = (place: number): boolean => {
    const filled = body.map(({ cells }) => cells[place] ?? '').filter((cell) => !MISSING.test(cell));
    return 2 * filled.filter(isNumber).length > filled.length;
  };
  const countsRows = (place: number): boolean =>
    body.length >= FEWEST_COUNTED &&
    body.every(({ cells }, row) => Number(cells[place]) === Number(body[0].cells[place]) + row);
  const isInput = (place: number): boolean =>
    ![label, task].includes(place) &&
    (isHeadless || !isNoInput(headings[place])) &&
    holdsNumbers(place) &&
    !countsRows(place);
  const numbers = text < 0 ? [...headings.keys()].filter(isInput) : [];
  // Then the order of the columns in the file does not change the dataset.
  numbers.sort((a, b) => naturally(headings[a], headings[b]));
  const columns = { headings, headRows: start + 1, roles, numbers };
  const isChosen = ROLES.some((role) => role in chosen);
  return isChosen || ((text >= 0 || numbers.length > 0) && !isAnotherLabs(columns, body, where)) ? columns : undefined;
}
