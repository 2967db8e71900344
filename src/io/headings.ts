// What the names in a header say of its columns.

/** The columns of a list of timed edges. */
export const EDGE_ROLES = ['subject', 'relation', 'object', 'time'] as const;
export type EdgeRole = (typeof EDGE_ROLES)[number];

export const byRole = <Value>(valueOf: (role: EdgeRole, i: number) => Value): Record<EdgeRole, Value> =>
  Object.fromEntries(EDGE_ROLES.map((role, i) => [role, valueOf(role, i)])) as Record<EdgeRole, Value>;

const groups = (text: string): string[][] => text.split(/,\s+/).map((group) => group.split(' '));

/** Subjects and objects, from the likeliest down. */
const ENDS = groups(`subject object, head tail, actor1 actor2, sidea sideb, actor recipient, actor target,
  initiator target, subj obj, sub obj, src dst, src trg, src tgt, sender receiver, sender recipient, entity1 entity2,
  source target, source destination, from to, s o, h t`);
const ITEMS = 'item movie product book song track artist page business venue asin isbn'.split(' ');
const SIDES = ['user', 'customer', 'reviewer'].flatMap((user) => ITEMS.map((item) => [user, item]));
const RELATIONS = groups(`relation predicate relationship relationtype, eventtext, rel pred verb action, subeventtype,
  eventtype edgetype property typeofviolence, eventcode, cameocode, event type label rating, r p`);
const TIMES = groups(`eventdate, time date timestamp datetime sqldate when ts, step timestep,
  start startdate starttime datestart since begin validfrom eventtime from, day, year, month, t`);
const ENDINGS = ['', 'name', 'entity', 'node', 'label', 'id', 'nodeid'];

export const bareHeading = (cell: string): string =>
  cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '');

/** The place of a column that a person named by its heading, or else by its number. −1 if there is none. */
export function chosenPlace(cells: string[], choice: string): number {
  const same = (spell: (text: string) => string): number =>
    spell(choice) ? cells.findIndex((cell) => spell(cell) === spell(choice)) : -1;
  if (/^\d+$/.test(choice)) return Number(choice) <= cells.length ? Number(choice) - 1 : -1;
  return [same(String), same((text) => text.toLowerCase()), same(bareHeading)].find((place) => place >= 0) ?? -1;
}

/** A column as a person would choose it. */
export function choiceOf(headings: string[], place: number): string {
  const heading = headings[place] ?? '';
  return place < 0 ? 'none' : /\D/.test(heading) && chosenPlace(headings, heading) === place ? heading : `${place + 1}`;
}

/** Whether two headings are a known pair, of one set of entities or of two. */
export function sidesOf(...headings: string[]): 'one' | 'two' | undefined {
  const has = (name: string): boolean =>
    headings.some((cell) => ENDINGS.some((end) => bareHeading(cell) === name + end));
  return SIDES.some((pair) => pair.every(has)) ? 'two' : ENDS.some((pair) => pair.every(has)) ? 'one' : undefined;
}

/** For each role, the places whose headings name it, in groups of equally likely ones, from the likeliest down. */
export function namedPlaces(cells: string[]): Record<EdgeRole, number[][]> {
  // A unit or a remark may follow in brackets.
  const headings = cells.map((cell) => bareHeading(cell.replace(/ *[([].*[)\]]$/, '')));
  const placeOf = (name: string): number[] =>
    ENDINGS.map((ending) => headings.indexOf(name + ending))
      .filter((place) => place >= 0)
      .slice(0, 1);
  const placesOf = (all: string[][]): number[][] =>
    all.map((names) => names.flatMap(placeOf)).filter(({ length }) => length > 0);
  // Whole pairs come first, since a letter has a subject too. Alone, a source may be a newspaper.
  const pairs = [...ENDS, ...SIDES].filter((pair) => pair.flatMap(placeOf).length === 2);
  const ends = [...pairs, ...ENDS.filter(([from]) => from !== 'h' && from !== 'source')];
  const [subject, object] = [0, 1].map((end) => placesOf(ends.map((pair) => [pair[end]])));
  return { subject, relation: placesOf(RELATIONS), object, time: placesOf(TIMES) };
}

/** How many of the four roles a row would name, were it a header. */
export const rolesNamed = (cells: string[]): number => Object.values(namedPlaces(cells)).filter(([one]) => one).length;

export const namesAllColumns = (cells: string[]): boolean => rolesNamed(cells) === EDGE_ROLES.length;
