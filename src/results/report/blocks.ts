// What a report is made of, whatever its format. All text here is plain, and each format escapes it.

export interface TableBlock {
  type: 'table';
  /** Fit for a LaTeX label. */
  id: string;
  caption: string;
  header: string[];
  rows: string[][];
}

export interface FigureBlock {
  type: 'figure';
  /** Without its ending. It has only ASCII letters, digits, hyphens and a slash. */
  path: string;
  caption: string;
  svg: string;
}

export interface ListItem {
  text: string;
  /** The keys of the BibTeX entries that it cites. */
  keys?: string[];
}

export type Block =
  | { type: 'heading'; text: string }
  | { type: 'paragraph'; text: string }
  | { type: 'list'; items: ListItem[] }
  | TableBlock
  | FigureBlock;

export const TITLE = 'Forgetting Lab report';
export const FIGURES = 'figures';

/** For names of files, labels and keys: the ASCII letters and digits, in lower case, joined by hyphens. */
export function slug(text: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join('-').slice(0, 40) ?? '';
}
