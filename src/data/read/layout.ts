import { InputError } from '../../core/errors';
import { fileNameOf, folderOf, plainSource, zipSources, type GivenFile, type Source } from './sources';

/** Which of the files given play which part. */
export interface Layout {
  name: string;
  events: Source[];
  entityMap?: Source;
  relationMap?: Source;
  ignored: string[];
}

const SPLIT = /(^|[_\-. ])(train|valid|validation|dev|test)( ?\(\d+\))?(\.(txt|tsv|csv|tab))*$/i;
const TABLE = /\.(txt|tsv|csv|tab)$/i;
const MAP = /^(entity|relation)2id\b/i;
const NOT_EVENTS = /^(stats?|readme|licen[cs]e|notes?)\b|2id\b/i;

export const isZip = ({ path }: { path: string }): boolean => /\.zip$/i.test(path);
export const isHidden = ({ path }: { path: string }): boolean => /(^|\/)(\.|__MACOSX\/)/.test(path);
const named = (sources: Source[], pattern: RegExp): Source[] =>
  sources.filter(({ path }) => pattern.test(fileNameOf(path)));
const depthOf = ({ path }: Source): number => path.split('/').length;

/** Zips within a folder are opened only if it has no train, valid or test files of its own. */
async function unpack(files: GivenFile[]): Promise<Source[]> {
  const hasSplits = files.some(({ path }) => SPLIT.test(fileNameOf(path)));
  const opens = (file: GivenFile): boolean => isZip(file) && (!hasSplits || !file.path.includes('/'));
  const sources = await Promise.all(files.map(async (file) => (opens(file) ? zipSources(file) : [plainSource(file)])));
  return sources.flat().filter((source) => !isHidden(source));
}

function eventFiles(sources: Source[]): Source[] {
  const others = sources.filter(({ path }) => !NOT_EVENTS.test(fileNameOf(path)));
  const lone = sources.filter(({ path }) => !MAP.test(fileNameOf(path)));
  const candidates = [named(others, SPLIT), named(others, TABLE), lone.length === 1 ? lone : []].find(
    (found) => found.length > 0,
  );
  if (!candidates) {
    const seen = sources.slice(0, 6).map(({ label }) => label);
    const among =
      seen.length > 0 ? `among ${seen.join(', ')}${sources.length > 6 ? ' and others' : ''}` : 'in what was given';
    throw new InputError(
      `There is no event file ${among}. The lab looks for train.txt, valid.txt and test.txt, or a table.`,
    );
  }
  const top = candidates.reduce((least, source) => Math.min(least, depthOf(source)), Infinity);
  const chosen = candidates.filter((source) => depthOf(source) === top);
  const folders = [...new Set(chosen.map(({ path }) => folderOf(path)))];
  if (folders.length > 1)
    throw new InputError(`There are events in several folders (${folders.join(', ')}). Choose one of them.`);
  return chosen.sort((a, b) => (a.label < b.label ? -1 : 1));
}

/** The map beside the events, or else the one nearest the top. */
function mapFor(sources: Source[], kind: string, folder: string): Source | undefined {
  const maps = named(sources, MAP).filter(({ path }) => fileNameOf(path).toLowerCase().startsWith(kind));
  const distance = (source: Source): number => (folderOf(source.path) === folder ? 0 : depthOf(source));
  return maps.sort((a, b) => distance(a) - distance(b) || Number(TABLE.test(b.path)) - Number(TABLE.test(a.path)))[0];
}

/** After the folder or zip that holds the events, or else the first event file. */
function nameOf([{ label }]: Source[]): string {
  const holder = fileNameOf(folderOf(label).slice(0, -1)).replace(/\.zip$/i, '');
  return holder || label.replace(SPLIT, '').replace(TABLE, '') || 'My events';
}

/** A file's name without its ending. Files such as train.csv and test.csv share their folder's. */
export function stemOf(source: Source): string {
  return fileNameOf(source.path).replace(SPLIT, '').replace(TABLE, '') || nameOf([source]);
}

export function ignoredNotice(labels: string[]): string[] {
  return labels.length > 0
    ? [`Ignored: ${labels.slice(0, 8).join(', ')}${labels.length > 8 ? ' and others' : ''}.`]
    : [];
}

export async function findLayout(files: GivenFile[]): Promise<Layout> {
  const sources = await unpack(files.filter((file) => !isHidden(file)));
  const events = eventFiles(sources);
  const [entityMap, relationMap] = ['entity', 'relation'].map((kind) =>
    mapFor(sources, kind, folderOf(events[0].path)),
  );
  const used = new Set([...events, entityMap, relationMap]);
  const ignored = sources.filter((source) => !used.has(source)).map(({ label }) => label);
  return { name: nameOf(events), events, entityMap, relationMap, ignored };
}
