import { InputError, quoted } from '../../../core/errors';
import type { Collection } from '../../social/collection';
import { linesOf } from '../lines';
import type { Source } from '../sources';

export interface Reading {
  source: Source;
  into: Collection;
  /** A file in the same folder that this one needs. It is refused if missing. */
  beside(name: string): Source;
}

/** One layout of file, known by how it begins and never by its name alone. */
export interface Format {
  /** `head` is the first lines that are not blank. */
  fits(head: string[], source: Source): boolean | Promise<boolean>;
  read(reading: Reading): Promise<void>;
}

export async function eachLine(
  source: Source,
  use: (text: string, refuse: (wanted: string) => never) => void,
): Promise<void> {
  let line = 0;
  for await (const lines of linesOf(source)) {
    for (const text of lines) {
      line++;
      if (text.trim() === '') continue;
      use(text, (wanted) => {
        throw new InputError(`${source.label}, line ${line}, should hold ${wanted}, but holds ${quoted(text)}.`);
      });
    }
  }
}

/** Calls `use` with the matching lines of files that align line by line. */
export async function eachAlignedLine(
  sources: Source[],
  use: (texts: string[], refuse: (wanted: string) => never) => void,
): Promise<void> {
  const columns: string[][] = [];
  for (const source of sources) {
    const batches: string[][] = [];
    for await (const lines of linesOf(source)) batches.push(lines);
    const lines = batches.flat();
    columns.push(lines.slice(0, lines.findLastIndex((text) => text.trim() !== '') + 1));
  }
  const labels = sources.map(({ label }) => label).join(' and ');
  if (columns.some(({ length }) => length !== columns[0].length)) {
    throw new InputError(
      `${labels} should align line by line, but have ${columns.map(({ length }) => length).join(' and ')} lines.`,
    );
  }
  for (const line of columns[0].keys()) {
    const texts = columns.map((column) => column[line].trim());
    if (texts.every((text) => text === '')) continue;
    use(texts, (wanted) => {
      throw new InputError(`Line ${line + 1} of ${labels} should hold ${wanted}.`);
    });
  }
}

export function jsonIn(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

export const tabbed = (text: string): string[] => text.split('\t').map((cell) => cell.trim());

export const most = (head: string[], test: (line: string) => boolean): boolean =>
  head.filter(test).length > head.length / 2;
