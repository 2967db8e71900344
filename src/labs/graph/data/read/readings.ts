// The ways to give a table's columns their roles, and which of them the cells leave standing.
import type { Candidates } from './candidates';
import { GRADE, overlapOf, type Column } from './cells';

export interface Reading {
  subject: Column;
  /** An edge list has none. */
  relation?: Column;
  object: Column;
  time: Column;
  overlap: number;
}

const MOST_TRIED = 30;
/** One overlap rules another out if it is this many times as large. */
const MARGIN = 1.5;

const isBetween = ({ subject, relation, object }: Reading): boolean =>
  relation !== undefined && subject.place < relation.place && relation.place < object.place;

/** A column that never varies is a relation only if it stands alone between the ends. */
const isPadding = ({ subject, relation, object }: Reading): boolean =>
  relation?.values.size === 1 && (relation.place !== subject.place + 1 || object.place !== relation.place + 1);

/** From the likeliest down. Of two free ends, the subject is the one on the left. */
function readingsOf({ free, ...all }: Candidates): Reading[] {
  const pairs = all.subject
    .flatMap((subject) => all.object.map((object) => ({ subject, object })))
    .filter(({ subject, object }) => !free.has('subject') || !free.has('object') || subject.place < object.place)
    .map((pair) => ({ ...pair, overlap: overlapOf(pair.subject, pair.object) }));
  const times = all.time.toSorted((a, b) => b.grade - a.grade).slice(0, MOST_TRIED);
  const none = free.has('relation') || all.relation.length === 0 ? [undefined] : [];
  const relations = [...all.relation.toSorted((a, b) => a.values.size - b.values.size), ...none];
  return pairs
    .sort((a, b) => b.overlap - a.overlap)
    .slice(0, MOST_TRIED)
    .flatMap((pair) => times.flatMap((time) => relations.map((relation) => ({ ...pair, time, relation }))))
    .filter(({ subject, relation, object, time }) => new Set([subject, relation, object, time]).size === 4)
    .filter((reading) => !free.has('relation') || !isPadding(reading));
}

/** Of some readings with about the same overlap, those that no other explains better. */
function unbeaten(readings: Reading[], { free }: Candidates): Reading[] {
  const grade = readings.reduce((best, { time }) => Math.max(best, time.grade), 0);
  const timed = readings.filter(({ time }) => !free.has('time') || time.grade === grade);
  if (timed.every(({ subject, object }) => subject === timed[0].subject && object === timed[0].object)) return timed;
  // Where the overlap does not pick out the ends, the relation has the fewest values.
  const hasFewest = ({ subject, relation, object }: Reading): boolean =>
    !free.has('relation') || (relation?.values.size ?? 0) <= Math.min(subject.values.size, object.values.size);
  return timed.filter(hasFewest);
}

/** Whether its free roles are where people put them: the relation between the ends, and step numbers last. */
function isUsual(reading: Reading, { free }: Candidates, isTrusted: boolean): boolean {
  const { subject, relation, object, time, overlap } = reading;
  const areEnds = overlap > 0 || relation?.values.size === 1 || !(subject.isRowId || object.isRowId);
  const isTriple = isTrusted || (relation?.repeats && areEnds);
  // Between two named ends, a column with some other heading may be anything.
  if (relation && free.has('relation') && !(isBetween(reading) && isTriple && free.has('subject'))) return false;
  if (!free.has('time') || time.holds === 'dates') return true;
  if (time.place < Math.max(subject.place, object.place)) return time.grade === GRADE.calendar && overlap > 0;
  return time.grade >= GRADE.sorted || (isBetween(reading) && (isTrusted || time.heading === ''));
}

/** The readings from the likeliest down, and whether the first stands alone. Trust lets the usual order win a tie. */
export function weigh(candidates: Candidates, isTrusted: boolean): { readings: Reading[]; isSettled: boolean } {
  const all = readingsOf(candidates);
  const hasFreeEnd = candidates.free.has('subject') || candidates.free.has('object');
  const overlapping = all.filter(({ overlap }) => !hasFreeEnd || MARGIN * overlap >= all[0].overlap);
  const standing = isTrusted ? overlapping : unbeaten(overlapping, candidates);
  const fullest = standing.some(({ relation }) => relation) ? standing.filter(({ relation }) => relation) : standing;
  const [usual, anyUsual] = [fullest, all].map((some) => some.filter((one) => isUsual(one, candidates, isTrusted)));
  const apt = [fullest, standing].flat().filter(({ relation }) => relation?.fits.relation ?? true);
  const readings = [...new Set([...usual, ...apt, ...standing, ...anyUsual.slice(0, 1), ...all.slice(0, 1)])];
  return { readings, isSettled: usual.length === 1 && (isTrusted || fullest.length === 1) };
}
