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
  /** Rows that would otherwise be refused are skipped and counted. */
  skipBadRows?: boolean;
}

/** An error that one of the options would resolve. The page and the command each say how. */
export class AmbiguityError extends InputError {
  constructor(
    message: string,
    readonly option: 'columns' | 'dateOrder' | 'skipBadRows',
  ) {
    super(message);
  }
}

/** A table's first rows, and the roles that the reader gave its columns. */
export interface TableSample {
  label: string;
  /** Empty where a column has no name. */
  headings: string[];
  rows: Row[];
  /** The place of each column that is read. Some are missing if the reader could not tell. */
  roles: Partial<Record<string, number>>;
}

export interface ReadRequest {
  options: ReadOptions;
  onProgress?: (share: number) => void;
  onTable?: (sample: TableSample) => void;
}
