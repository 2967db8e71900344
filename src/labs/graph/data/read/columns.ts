// The one rule for columns: a person's choice, else a heading or a position that the cells bear out, else a question.
import { InputError, quoted } from '../../../../core/errors';
import { byRole, choiceOf, chosenPlace, EDGE_ROLES, sidesOf, type EdgeRole } from '../../../../io/headings';
import { Question, SIDES, type Choice, type ReadOptions } from '../../../../io/options';
import { candidatesOf } from './candidates';
import { columnAt, FEWEST_ROWS, type Column } from './cells';
import type { Table } from './header';
import { weigh, type Reading } from './readings';

/** The place of each role's column. An edge list has −1 for its relation. */
export type Places = Record<EdgeRole, number>;

const MOST_COLUMNS = 200;
const MOST_CHOICES = 6;
const NEEDED =
  'A graph needs a subject, an object and a time. Social events need a header with event, and intent or reaction. Classes need a column called label, or another that is chosen as the label.';

/** A reading in words, by the cells of one row. */
function choiceFor(reading: Reading, { headings, rows }: Table): Choice {
  const { cells } = rows.find((row) => row.cells[reading.time.place]) ?? rows[0];
  const shown = ({ place, title }: Column): string =>
    `${quoted(cells[place] ?? '')} (${title || `column ${place + 1}`})`;
  const label = EDGE_ROLES.map((role) => (reading[role] ? `${role} ${shown(reading[role])}` : 'no relation')).join(
    ', ',
  );
  return { label, options: { columns: byRole((role) => choiceOf(headings, reading[role]?.place ?? -1)) } };
}

/** The likeliest reading, and those that differ least from it. */
function choicesOf(readings: Reading[], table: Table): Choice[] {
  const [first] = readings;
  const distance = (reading: Reading): number => EDGE_ROLES.filter((role) => reading[role] !== first[role]).length;
  const nearest = readings.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_CHOICES);
  const choices = nearest.map((reading) => choiceFor(reading, table));
  if (first.subject.holds !== 'numbers' || table.headings.length > 0) return choices;
  const options: ReadOptions = { ...choices[0].options, sides: 'two' };
  return choices.toSpliced(1, 0, { label: 'The same, with users and items numbered apart', options });
}

/** Ids may coincide under two headings that the lab does not know, such as patient and doctor. */
function askForSides({ subject, object }: Reading, file: string): void {
  const [from, to] = [subject, object].map(({ heading }) => heading.replace(/\d|id$/g, ''));
  const coincide = subject.holds === 'numbers' && [...subject.values].some((id) => object.values.has(id));
  if (!coincide || from === to || Math.min(from.length, to.length) < 3 || sidesOf(subject.title, object.title)) return;
  throw new Question(
    `${file}: is a number under ${quoted(subject.title)} the same entity as that number under ${quoted(object.title)}?`,
    (['one', 'two'] as const).map((sides) => ({
      label: `${sides === 'one' ? 'Yes' : 'No'}. ${SIDES[sides]}`,
      options: { sides },
    })),
  );
}

/** The files of the research layout are trusted to be in its order, unless their cells belie it. */
export function findPlaces(table: Table, file: string, options: ReadOptions, isResearch: boolean): Places {
  const { headings, rows, publisher } = table;
  const width = Math.max(headings.length, ...rows.map(({ cells }) => cells.length));
  const titles = Array.from({ length: Math.min(width, MOST_COLUMNS) }, (_, place) => headings[place] ?? '');
  const given = byRole((role, i) => {
    const name = options.columns?.[role] ?? publisher?.headings.split(' ')[i];
    const place = name === undefined ? name : chosenPlace(titles, name);
    if (place !== -1 || (role === 'relation' && (!name || name === 'none'))) return place;
    const among = headings.length > 0 ? headings.slice(0, 30).map(quoted).join(', ') : `its ${width}`;
    throw new InputError(`${file} has no column ${quoted(name ?? '')} among ${among}.`);
  });
  const known = Object.values(given).filter((place) => place !== undefined);
  if (new Set(known).size < known.length) throw new InputError(`${file}: one column cannot have two roles.`);
  if (known.length === EDGE_ROLES.length) return given as Places;
  if (rows.length === 0) throw new InputError(`There are no events in ${file}. ${NEEDED}`);

  const all = titles.map((title, place) => columnAt(place, title, rows));
  const chosen = byRole((role) => (given[role] === undefined ? undefined : all.filter((_, i) => i === given[role])));
  const isTrusted = isResearch || rows.length < FEWEST_ROWS;
  const candidates = candidatesOf(all, rows, chosen, isTrusted);
  const { readings, isSettled } = weigh(candidates, isTrusted);
  const lacking = candidates.time.length === 0 ? 'no column of dates or whole numbers' : 'too few columns of entities';
  const example = `line ${rows[0].line} holds ${quoted(rows[0].cells.join(' | '))}`;
  if (readings.length === 0) throw new InputError(`${file} has ${lacking}: ${example}. ${NEEDED}`);
  if (!isSettled) throw new Question(`${file}: it is not clear which column is which.`, choicesOf(readings, table));
  if (!options.sides && !isResearch && given.object === undefined) askForSides(readings[0], file);
  return byRole((role) => readings[0][role]?.place ?? -1);
}
