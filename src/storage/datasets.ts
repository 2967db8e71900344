import { factsOf, type DatasetFacts, type Dataset } from '../data/dataset';
import type { Store } from '../core/store';
import { unwrap, type Versioned } from './versioned';

const FORMAT = 1;
const FACTS = 'dataset-facts/';
const EVENTS = 'dataset/';

/** Datasets by checksum. Their facts are kept apart, so that a list loads no events. */
export class DatasetShelf {
  constructor(private readonly store: Store) {}

  async list(): Promise<DatasetFacts[]> {
    const keys = (await this.store.keys()).filter((key) => key.startsWith(FACTS));
    const stored = await Promise.all(keys.map((key) => this.store.get<Versioned<DatasetFacts>>(key)));
    return stored
      .flatMap((entry) => unwrap(entry, FORMAT, 'A dataset') ?? [])
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  async get(checksum: string): Promise<Dataset | undefined> {
    return unwrap(await this.store.get<Versioned<Dataset>>(EVENTS + checksum), FORMAT, 'This dataset');
  }

  put(dataset: Dataset): Promise<void> {
    return this.store.put({
      [EVENTS + dataset.checksum]: { format: FORMAT, value: dataset },
      [FACTS + dataset.checksum]: { format: FORMAT, value: factsOf(dataset) },
    });
  }

  delete(checksum: string): Promise<void> {
    return this.store.delete(FACTS + checksum, EVENTS + checksum);
  }
}
