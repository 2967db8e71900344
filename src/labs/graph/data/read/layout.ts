import { groupBy } from '../../../../core/arrays';
import { InputError } from '../../../../core/errors';
import { PACKED } from '../../../../io/archives';
import { isNamed, listed, SPLIT, TABLE } from '../../../../io/file-names';
import { fileNameOf, folderOf, wasGivenByItself, type Source } from '../../../../io/sources';

const MAP = /^(entity|relation)2id\b/i;
const KONECT = /^out\./;
const CAMEO = /^cameo\.?event(codes)?\.txt$/i;
const NOT_EVENTS = /^(stats?|readme|licen[cs]e|notes?)\b|2id\b/i;

const depthOf = ({ path }: Source): number => path.split('/').length;
const rootOf = ({ label }: Source): string => label.split('/')[0];

/** Whether it was surely meant to be read. Any other file that turns out to hold no events is passed over. */
export function mustBeRead(source: Source): boolean {
  return isNamed(source, SPLIT) || (wasGivenByItself(source) && (isNamed(source, TABLE) || isNamed(source, PACKED)));
}

/** Those with one of some kinds of name that are nearest the top, among the ones that `groupOf` puts together. */
function topmost(sources: Source[], names: RegExp[], groupOf: (source: Source) => string = () => ''): Source[] {
  const named = sources.filter((source) => names.some((name) => isNamed(source, name)));
  return groupBy(named, groupOf).flatMap((group) => {
    const least = Math.min(...group.map(depthOf));
    return group.filter((source) => depthOf(source) === least);
  });
}

function tablesAmong(sources: Source[]): Source[] {
  const others = sources.filter((source) => source.sheet || !isNamed(source, NOT_EVENTS));
  const splits = topmost(others, [SPLIT]);
  // One nuclear_test.csv among other tables is no split of anything.
  if (splits.length === 1 && /.[_\-. ](test|dev)\b/i.test(fileNameOf(splits[0].path))) splits.pop();
  const tables = topmost(others, [TABLE, PACKED, KONECT], rootOf);
  const rest = sources.filter((source) => !isNamed(source, MAP));
  const unnamed = others.filter((source) => wasGivenByItself(source) && !source.path.includes('.'));
  const chosen = [splits, tables, rest.length === 1 ? rest : [], unnamed].find(({ length }) => length > 0);
  const among = listed(sources.map(({ label }) => label)) || 'what was given';
  if (!chosen) throw new InputError(`There is no event file among ${among}. Give a table, or train.txt and its like.`);
  // Ids mean something else in each folder, but tables of names, such as a folder for each year, can be joined.
  const folders = [...new Set(chosen.map(({ path }) => folderOf(path)))];
  if (folders.length > 1 && (chosen === splits || rest.length < sources.length))
    throw new InputError(`There are events in several folders (${folders.join(', ')}). Choose one of them.`);
  chosen.sort((a, b) => (a.label < b.label ? -1 : 1));
  return [...new Set([...chosen, ...sources.filter((source) => isNamed(source, CAMEO))])];
}

/** The map beside the events, or else the one nearest the top. */
function mapFor(sources: Source[], kind: string, folder: string): Source | undefined {
  const maps = sources.filter(
    (source) => isNamed(source, MAP) && fileNameOf(source.path).toLowerCase().startsWith(kind),
  );
  const distance = (source: Source): number => (folderOf(source.path) === folder ? 0 : depthOf(source));
  const isText = (source: Source): number => Number(isNamed(source, /\.(txt|tsv|csv|tab)$/i));
  return maps.sort((a, b) => distance(a) - distance(b) || isText(b) - isText(a))[0];
}

/** Why a table that looks fit to be read was not, if there is one. */
export function whyIgnored(ignored: Source[], read: Source[]): string[] {
  const isTable = (source: Source): boolean => isNamed(source, TABLE) && !isNamed(source, NOT_EVENTS);
  return ignored.some(isTable) && read.every((source) => isNamed(source, SPLIT))
    ? ['Beside train, valid or test files, no other table is read. To join them all, rename those.']
    : [];
}

/** The tables that may hold events, and the maps of their ids. */
export function findLayout(all: Source[]): { tables: Source[]; entityMap?: Source; relationMap?: Source } {
  // An archive in a folder that has train, valid or test files of its own is most likely a copy of them.
  const hasSplits = all.some((source) => !source.archive && isNamed(source, SPLIT));
  const sources = all.filter(({ archive }) => !hasSplits || !archive?.includes('/'));
  const tables = tablesAmong(sources);
  const folder = folderOf(tables[0].path);
  return { tables, entityMap: mapFor(sources, 'entity', folder), relationMap: mapFor(sources, 'relation', folder) };
}
