import type { Store } from '../core/store';
import type { Dataset, DatasetFacts } from '../datasets/dataset';
import { factsOf } from '../experiment/labs';
import { checkNotNewer, readAll, unwrap, type Versioned } from './versioned';

const FORMAT = 1;
const FACTS = 'dataset-facts/';
const EVENTS = 'dataset/';

/** Datasets by checksum. Their facts are kept apart, so that a list loads no events. */
export class DatasetStore {
  constructor(private readonly store: Store) {}

  async list(): Promise<{ values: DatasetFacts[]; newer: number }> {
    const { values, newer } = await readAll<DatasetFacts>(this.store, FACTS, FORMAT);
    return { values: values.sort((a, b) => a.name.localeCompare(b.name)), newer };
  }

  async get(checksum: string): Promise<Dataset | undefined> {
    return unwrap(await this.store.get<Versioned<Dataset>>(EVENTS + checksum), FORMAT, 'This dataset');
  }

  async put(dataset: Dataset): Promise<void> {
    await checkNotNewer(this.store, FACTS + dataset.checksum, FORMAT, 'This dataset');
    await this.store.put({
      [EVENTS + dataset.checksum]: { format: FORMAT, value: dataset },
      [FACTS + dataset.checksum]: { format: FORMAT, value: factsOf(dataset) },
    });
  }

  delete(checksum: string): Promise<void> {
    return this.store.delete(FACTS + checksum, EVENTS + checksum);
  }
}
