// The columns that each role may have, by their headings and their cells.
import { byRole, EDGE_ROLES, namedPlaces, type EdgeRole } from '../../../../io/headings';
import type { Row } from '../../../../io/sources';
import { GRADE, overlapOf, type Column } from './cells';

export interface Candidates extends Record<EdgeRole, Column[]> {
  /** The roles that neither a person nor a heading has given a column. */
  free: Set<EdgeRole>;
}

type Some = Partial<Record<EdgeRole, Column[]>>;

const INDEX = /^(index|id|row(id)?|no|x|unnamed0)$/;
/** Numbers under these headings measure an edge. */
const MEASURE = /^(w|weights?|amount|value|score|count|idx|statelabel|.*features?\d*)$/;
export const SINCE_OR_UNTIL = /^<?occurs?(Since|Until)>?$/;

/** Leaves out empty columns, measures, an index in front, the word before a year, and the end of an interval. */
function inUse(all: Column[], rows: Row[]): Column[] {
  const used = all.filter(({ place, holds, heading }) => {
    const backwards = rows.filter(({ cells }) => /^\d/.test(cells[place]) && cells[place] < cells[place - 1]);
    const isEnd = holds === 'dates' && all[place - 1]?.holds === 'dates' && backwards.length <= rows.length / 10;
    const isFilled = rows.some(({ cells }) => cells[place] && !SINCE_OR_UNTIL.test(cells[place]));
    return isFilled && !isEnd && !(holds === 'numbers' && MEASURE.test(heading));
  });
  const [first, , , fourth, fifth] = used;
  if (first?.holds !== 'numbers' || first.values.size < rows.length || first.grade === GRADE.calendar) return used;
  // The ids of a research file may count too, for a row or two, but its fifth column is all alike.
  const isTelling = fifth && (!fourth.fits.time || (first.isCounter && fifth.values.size > 1));
  return INDEX.test(first.heading) || isTelling ? used.slice(1) : used;
}

/** Each role's likeliest columns by heading that fit it, with any others that could as well be meant. */
function byHeadings(all: Column[], named: Record<EdgeRole, Column[][]>, chosen: Some): Some {
  const found = { ...chosen };
  const isLeft = (column: Column): boolean => !EDGE_ROLES.some((role) => found[role]?.includes(column));
  const fitting = (role: EdgeRole): Column[][] =>
    named[role].map((group) => group.filter((column) => column.fits[role] && isLeft(column)));
  for (const role of ['subject', 'object', 'time', 'relation'] as const)
    found[role] ??= fitting(role).find(({ length }) => length > 0);
  // Times that cannot be read are refused later, with their line.
  if (all.every(({ grade }) => grade < GRADE.calendar)) found.time ??= named.time[0]?.filter(isLeft).slice(0, 1);
  const [source, object, time] = [found.subject?.[0], found.object?.[0], found.time?.[0]];
  // A source that is never a target may be a newspaper.
  if (!chosen.subject && source?.heading === 'source' && object && overlapOf(source, object) === 0) {
    const actors = all.filter((column) => isLeft(column) && column.holds === 'text' && overlapOf(column, object) > 0);
    found.subject = [...new Set([...actors, ...fitting('subject').flat(), source])];
  }
  // Step numbers or a year may have the real dates beside them.
  if (!chosen.time && time && time.grade < GRADE.calendar) {
    const others = [...fitting('time').flat(), ...all.filter((column) => column.holds === 'dates' && isLeft(column))];
    found.time = [...new Set([...others.filter(({ grade }) => grade === GRADE.calendar), ...(found.time ?? [])])];
  }
  return found;
}

/** A trusted table has its events in its first four columns, if it can. */
export function candidatesOf(all: Column[], rows: Row[], chosen: Some, isTrusted: boolean): Candidates {
  const places = namedPlaces(all.map(({ title }) => title));
  const named = byRole((role) => places[role].map((group) => group.map((place) => all[place])));
  const found = byHeadings(all, named, chosen);
  const free = new Set(EDGE_ROLES.filter((role) => !found[role]));
  const used = inUse(all, rows);
  const near = isTrusted && free.size > 2 && used[3]?.fits.time ? used.slice(0, 4) : used;
  const left = near.filter((column) => !EDGE_ROLES.some((role) => found[role]?.includes(column)));
  const mayBe = (role: EdgeRole, column: Column): boolean =>
    column.fits[role]
      ? isTrusted || role === 'time' || !column.isCounter
      : // A column that is headed as a relation, but looks like none, is asked about, unless it is some id.
        role === 'relation' &&
        column.values.size > 1 &&
        !column.heading.endsWith('id') &&
        named.relation.flat().includes(column);
  return { ...byRole((role) => found[role] ?? left.filter((column) => mayBe(role, column))), free };
}
