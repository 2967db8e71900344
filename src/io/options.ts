import { InputError } from '../core/errors';
import type { Row } from './sources';

export const DATE_ORDERS = { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' };
export type DateOrder = keyof typeof DATE_ORDERS;

export const TIME_KINDS = {
  dates: 'Dates',
  steps: 'Step numbers',
  years: 'Years',
  unix: 'Unix seconds',
  'unix-ms': 'Unix milliseconds',
  'unix-us': 'Unix microseconds',
  'unix-ns': 'Unix nanoseconds',
  spreadsheet: "A spreadsheet's day numbers",
};
export type TimeKind = keyof typeof TIME_KINDS;

export const SIDES = { one: 'One set', two: 'Two sets' };
export const NAMES = { merged: 'One name', exact: 'Different names' };

/** What a person may say about their files. The reader guesses the rest. */
export interface ReadOptions {
  /** The column of each role, by its heading, or its number from 1. An empty one is not read. */
  columns?: Record<string, string>;
  times?: TimeKind;
  dateOrder?: DateOrder;
  /** The first and last times to keep: ISO dates, or step numbers. */
  from?: string;
  to?: string;
  sheet?: string;
  /** Whether subjects and objects are one set of entities. */
  sides?: keyof typeof SIDES;
  /** What becomes of names that differ only in letter case, spacing or width. */
  names?: keyof typeof NAMES;
  /** Rows that would otherwise be refused are skipped and counted. */
  skipBadRows?: boolean;
}

/** One answer to a question about some files, and the options that give it. */
export interface Choice {
  label: string;
  options: ReadOptions;
}

export const SKIP_SUCH_ROWS: Choice = { label: 'Skip such rows', options: { skipBadRows: true } };

/** An error that any of its choices resolves. The page shows them as buttons, and the command as flags. */
export class Question extends InputError {
  constructor(
    message: string,
    readonly choices: Choice[],
  ) {
    super(message);
  }
}

export const choicesIn = (outcome: unknown): Choice[] => (outcome instanceof Question ? outcome.choices : []);

/** A table's first rows, and the roles that the reader gave its columns. */
export interface TableSample {
  label: string;
  /** Empty where a column has no name. */
  headings: string[];
  rows: Row[];
  /** The place of each column that is read. A role that has none has −1. */
  roles: Record<string, number>;
}

export interface ReadRequest {
  options: ReadOptions;
  /** Of the dataset that a link or an experiment recorded, if the files should be that one. */
  checksum?: string;
  onProgress?: (share: number) => void;
  onTable?: (sample: TableSample) => void;
}
