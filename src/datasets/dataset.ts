import type { Calendar } from '../io/calendar';
import type { ReadOptions } from '../io/options';
import type { Skip } from './skips';

export interface Provenance {
  name: string;
  /** Of the contents alone, so that the order of rows and files does not matter. */
  checksum: string;
  duplicates: number;
  skipped: number;
  /** What the reader left out or assumed, in words. */
  notices: string[];
  /** The skipped rows, by reason. */
  skips?: Skip[];
  /** The columns and the kind of time, as they were chosen or guessed. */
  readAs?: ReadOptions;
  /** What the person chose. An experiment file records it, to read the files the same way again. */
  options?: ReadOptions;
  /** Its names in the catalogue, if it all came from there. */
  catalogue?: string[];
  /** What its step numbers mean, if that is known. An experiment on it starts with these settings. */
  calendar?: Calendar;
}

/** A dataset that was read from files. Its lab adds the contents. */
export interface Dataset extends Provenance {
  /** The name of its lab. */
  kind: string;
  /** Data that came later. Each is learned as one more task, after the tasks of the dataset's own contents. */
  updates?: Dataset[];
}

/** A dataset with counts in place of its contents, for lists. Its lab adds counts of its own. */
export interface DatasetFacts extends Dataset {
  events: number;
  /** Its updates, which the other counts leave out. */
  later?: { name: string; events: number }[];
}
