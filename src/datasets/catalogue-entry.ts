// How a lab describes its public datasets. It holds none of their data, only where to get it.
import { sum } from '../core/arrays';
import { bytesInWords } from '../core/text';
import type { Calendar } from '../io/calendar';
import type { ReadOptions } from '../io/options';

export interface RemoteFile {
  /** Its path in the cache, and on a mirror. */
  path: string;
  url: string;
  /** Not known for every file. */
  bytes?: number;
  /** Where `bytes` is not known, for progress bars. */
  roughBytes?: number;
  /** `git` is the SHA-1 of a Git blob, and `gunzipped` the SHA-256 of what a gzip file holds. */
  hash: `${'sha256' | 'md5' | 'git' | 'gunzipped'}:${string}`;
  /** The headings that the entry's other files have and this one lacks. */
  lacks?: string[];
}

export type PinnedFile = [name: string, bytes: RemoteFile['bytes'], hash: RemoteFile['hash']];

/** Files of one folder on GitHub. `source` is owner/repository/commit/path, and `folder` is where they are saved. */
export function onGitHub(folder: string, source: string, files: PinnedFile[]): RemoteFile[] {
  const base = `https://raw.githubusercontent.com/${source}`;
  return files.map(([name, bytes, hash]) => ({ path: `${folder}/${name}`, bytes, hash, url: `${base}/${name}` }));
}

export interface CatalogueEntry {
  title: string;
  about: string;
  files: RemoteFile[];
  terms: string;
  citations: string[];
  labelledBy: string;
  caution?: string;
  calendar?: Calendar;
  options?: ReadOptions;
  /** For an entry that only goes with other files: the reader's notice that asks for it, and its button's text. */
  companion?: { notice: string; label: string };
}

export interface CatalogueGroup {
  title: string;
  entries: Record<string, CatalogueEntry>;
  /** Whether its files have columns and dates to choose from, and so open in the preview. */
  isPreviewed?: boolean;
  /** Whether its entries may, or must, be added to another dataset of the lab. */
  adding?: 'optional' | 'required';
  /** Entries that are offered together as well. */
  bundle?: { title: string; about: string; names: string[] };
}

/** Every file of unknown size is at least this large. */
const UNRECORDED_BYTES = 4 * 2 ** 20;

export const expectedBytes = ({ bytes, roughBytes }: RemoteFile): number => bytes ?? roughBytes ?? UNRECORDED_BYTES;

export function sizeInWords(remote: RemoteFile[]): string {
  const size = bytesInWords(sum(remote.map(expectedBytes)));
  if (remote.every((file) => file.bytes)) return size;
  return `${remote.every((file) => file.bytes ?? file.roughBytes) ? 'about' : 'over'} ${size}`;
}
