// What a class folder holds beside the site. The plain site has an empty list.
import type { Dataset } from '../../datasets/dataset';

export const CONTENTS_FILE = 'class.json';
export const CONTENTS_FORMAT = 1;

export interface ClassDataset extends Pick<Dataset, 'name' | 'kind' | 'checksum' | 'catalogue'> {
  path: string;
  bytes: number;
}

/** Paths are from the folder's top. */
export interface ClassContents {
  format: number;
  datasets: ClassDataset[];
  /** For each model, where each of its files lies. */
  models: Record<string, Record<string, string>>;
  /** A built-in lesson's id, or a whole lesson. With none, the course is the built-in one. */
  lessons: unknown[];
  /** The same for assignments, which have no answer keys here. With no lessons either, they are the built-in ones. */
  assignments: unknown[];
  /** The link, from its #, that the bare address leads to. */
  start?: string;
}

export const NO_CONTENTS: ClassContents = {
  format: CONTENTS_FORMAT,
  datasets: [],
  models: {},
  lessons: [],
  assignments: [],
};

/** Falls back to an empty list if it cannot be fetched. */
export async function fetchContents(site: URL): Promise<ClassContents> {
  try {
    const contents = (await (await fetch(new URL(CONTENTS_FILE, site), { cache: 'no-cache' })).json()) as ClassContents;
    return contents.format === CONTENTS_FORMAT ? { ...NO_CONTENTS, ...contents } : NO_CONTENTS;
  } catch {
    return NO_CONTENTS;
  }
}
