import type { Store } from '../core/store';
import type { Dataset, DatasetFacts } from '../datasets/dataset';
import { factsOf } from '../experiment/labs';
import { readAll, readChecked, versioned } from './versioned';

const FACTS = 'dataset-facts/';
const EVENTS = 'dataset/';

/** Datasets by checksum. Their facts are kept apart, so that a list loads no events. */
export class DatasetStore {
  constructor(private readonly store: Store) {}

  async list(): Promise<{ values: DatasetFacts[]; newer: number }> {
    const { values, newer } = await readAll<DatasetFacts>(this.store, FACTS);
    return { values: values.sort((a, b) => a.name.localeCompare(b.name)), newer };
  }

  get(checksum: string): Promise<Dataset | undefined> {
    return readChecked<Dataset>(this.store, EVENTS + checksum, 'This dataset');
  }

  async put(dataset: Dataset): Promise<void> {
    await readChecked(this.store, FACTS + dataset.checksum, 'This dataset');
    await this.store.put({
      [EVENTS + dataset.checksum]: versioned(dataset),
      [FACTS + dataset.checksum]: versioned(factsOf(dataset)),
    });
  }

  delete(checksum: string): Promise<void> {
    return this.store.delete(FACTS + checksum, EVENTS + checksum);
  }
}
