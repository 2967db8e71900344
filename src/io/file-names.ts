// What a file's name says about it.
import { PACKED } from './archives';
import { fileNameOf, folderOf, type Source } from './sources';

const ENDINGS = 'txt|tsv|csv|tab|psv|dat|json|jsonl|ndjson|xlsx|xlsm';
export const SPLIT = new RegExp(`(^|[_\\-. ])(train|valid|validation|dev|test)( ?\\(\\d+\\))?(\\.(${ENDINGS}))*$`, 'i');
export const TABLE = new RegExp(`\\.(${ENDINGS})$`, 'i');

export const isNamed = ({ path }: Source, pattern: RegExp): boolean => pattern.test(fileNameOf(path));
export const isNameMap = (source: Source): boolean => isNamed(source, /2id\b/i);

const withoutEndings = (name: string): string =>
  name.replace(PACKED, '').replace(PACKED, '').replace(SPLIT, '').replace(TABLE, '');

/** After the folder or archive that holds a file, or else the file. */
export function nameAfter({ label }: Source): string {
  const holder = fileNameOf(folderOf(label).slice(0, -1)).replace(PACKED, '').replace(PACKED, '').replace(TABLE, '');
  return holder || withoutEndings(label) || 'My events';
}

/** A file's name without its ending. Files such as train.csv and test.csv share their folder's. */
export function stemOf(source: Source): string {
  return withoutEndings(fileNameOf(source.path)) || nameAfter(source);
}

export function listed(labels: string[]): string {
  return `${labels.slice(0, 8).join(', ')}${labels.length > 8 ? ' and others' : ''}`;
}

export function ignoredNotice(labels: string[]): string[] {
  return labels.length > 0 ? [`Ignored: ${listed(labels)}.`] : [];
}
