// Finds the role of each column by the names in a header.
import type { ReadOptions } from './options';
import type { Row } from './sources';
import { looksLikeTime } from './times';

/** The columns of a list of timed edges. */
export const EDGE_ROLES = ['subject', 'relation', 'object', 'time'] as const;

/** From the likeliest down. */
const ENDS = [
  'subject object',
  'head tail',
  'actor recipient',
  'actor target',
  'source target',
  'actor1 actor2',
  'subj obj',
  'sub obj',
  'src dst',
  'source destination',
  'from to',
  'src trg',
  'src tgt',
  'sender receiver',
  'sender recipient',
  'entity1 entity2',
  's o',
  'h t',
].map((pair) => pair.split(' '));
const RELATIONS =
  'relation predicate eventtext relationship relationtype rel pred verb action subeventtype eventtype eventcode cameocode edgetype property event type label r p';
const TIMES =
  'eventdate time date timestamp datetime sqldate day when ts step timestep start startdate starttime since begin validfrom eventtime from year month t';
const ENDINGS = ['', 'name', 'entity', 'label', 'id'];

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

/** The places of the subject, relation, object and time, or −1. `body` is some rows below the header. */
export function placesByName(cells: string[], body: Row[] = [], chosen: ReadOptions['columns'] = {}): number[] {
  // A unit or a remark may follow in brackets.
  const headings = cells.map((cell) => bareHeading(cell.replace(/ *[([].*[)\]]$/, '')));
  const places = EDGE_ROLES.map((role) => (chosen[role] ? chosenPlace(cells, chosen[role]) : -1));
  const named = (names: string[]): number[] =>
    names
      .flatMap((name) => ENDINGS.map((ending) => headings.indexOf(name + ending)))
      .filter((place) => place >= 0 && !places.includes(place));
  const assign = (role: number, candidates: number[]): void => {
    if (!chosen[EDGE_ROLES[role]]) places[role] = candidates[0] ?? -1;
  };

  // A source is an actor only beside a target. Beside actor1 and actor2, it is a newspaper.
  const isPair = ([from, to]: string[]): boolean =>
    named([from]).length > 0 && named([to]).length > 0 && (to !== 't' || named(TIMES.split(' ')).length > 1);
  const pair = ENDS.find(isPair);
  assign(0, named(pair ? [pair[0]] : ENDS.map(([from]) => from)));
  assign(2, named(pair ? [pair[1]] : ENDS.slice(0, -1).map(([, to]) => to)));
  // Gephi's Type says only that an edge is directed.
  const isDirection = (place: number): boolean => body.some((row) => /^(un)?directed$/i.test(row.cells[place]));
  const relations = named(RELATIONS.split(' '));
  assign(1, [...relations.filter((place) => !isDirection(place)), ...relations]);
  // A column called time may hold only the time of day, and one called day only Monday.
  const times = named(TIMES.split(' '));
  assign(3, [...times.filter((place) => body.some((row) => looksLikeTime(row.cells[place] ?? ''))), ...times]);
  return places;
}

export function namesAllColumns(cells: string[]): boolean {
  return !placesByName(cells).includes(-1);
}

/** The other columns whose headings would suit each role too. */
export function alternativePlaces(cells: string[], places: number[]): number[][] {
  const names = [ENDS.map(([from]) => from), RELATIONS.split(' '), ENDS.map(([, to]) => to), TIMES.split(' ')];
  const free = [...cells.keys()].filter((place) => !places.includes(place));
  return names.map((own) => free.filter((place) => own.includes(bareHeading(cells[place]))));
}
