import { graphFacts, type GraphDataset, type GraphFacts } from './graph';
import { socialFacts, type SocialDataset, type SocialFacts } from './social/dataset';

export interface Provenance {
  name: string;
  /** Of the contents alone, so that the order of rows and files does not matter. */
  checksum: string;
  duplicates: number;
  skipped: number;
  /** What the reader left out or assumed, in words. */
  notices: string[];
}

export type Dataset = GraphDataset | SocialDataset;

export type DatasetFacts = Provenance &
  (({ kind: 'temporal-graph' } & GraphFacts) | ({ kind: 'social-events' } & SocialFacts));

export function factsOf(dataset: Dataset): DatasetFacts {
  const { name, duplicates, skipped, checksum, notices } = dataset;
  const rest = { duplicates, skipped, checksum, notices };
  return dataset.kind === 'temporal-graph'
    ? { kind: dataset.kind, name, ...graphFacts(dataset), ...rest }
    : { kind: dataset.kind, name, ...socialFacts(dataset), ...rest };
}
