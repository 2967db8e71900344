import { graphFacts, type GraphDataset, type GraphFacts } from './graph';
import type { ReadOptions } from './read/options';
import type { Skip } from './skips';
import type { Calendar } from './windows';
import { socialFacts, type SocialDataset, type SocialFacts } from './social/dataset';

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

export type Dataset = GraphDataset | SocialDataset;

export type DatasetFacts = Provenance &
  (({ kind: 'temporal-graph' } & GraphFacts) | ({ kind: 'social-events' } & SocialFacts));

export function factsOf(dataset: Dataset): DatasetFacts {
  const { name, duplicates, skipped, checksum, notices, skips, readAs, catalogue, calendar } = dataset;
  const rest = { duplicates, skipped, checksum, notices, skips, readAs, catalogue, calendar };
  return dataset.kind === 'temporal-graph'
    ? { kind: dataset.kind, name, ...graphFacts(dataset), ...rest }
    : { kind: dataset.kind, name, ...socialFacts(dataset), ...rest };
}
