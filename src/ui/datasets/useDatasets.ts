import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import { InputError, messageOf } from '../../core/errors';
import { factsOf, type DatasetFacts, type GraphDataset } from '../../data/graph';
import type { readGraph } from '../../data/read';
import type { GivenFile } from '../../data/read/sources';
import { connect } from '../../experiment/threads';
import { DatasetShelf } from '../../storage/datasets';
import { indexedDbStore } from '../../storage/indexed-db';
import { memoryStore } from '../../storage/store';
import type { Message } from '../Notice';
import { spawnReader } from '../threads';
import { count } from '../words';

export interface Datasets {
  list: DatasetFacts[];
  reading?: number;
  /** Reads and keeps a dataset, and gives its checksum. */
  add(files: GivenFile[]): Promise<string>;
  get(checksum: string, name?: string): Promise<GraphDataset>;
  remove(checksum: string): void;
}

const lasting = new DatasetShelf(indexedDbStore());
/** For what the browser would not store. */
const fleeting = new DatasetShelf(memoryStore());

async function read(files: GivenFile[], onProgress: (share: number) => void): Promise<GraphDataset> {
  const reader = connect<{ readGraph: typeof readGraph }>(spawnReader());
  return reader.call.readGraph(files, proxy(onProgress)).finally(() => reader.close());
}

export function useDatasets(tell: (message: Message) => void): Datasets {
  const [list, setList] = useState<DatasetFacts[]>([]);
  const [reading, setReading] = useState<number>();

  useEffect(() => {
    lasting.list().then(setList, (error: unknown) => {
      tell({ tone: 'warning', text: `Saved datasets cannot be listed: ${messageOf(error)}` });
    });
  }, [tell]);

  async function keep(dataset: GraphDataset): Promise<Message> {
    const { name, events, entities, notices } = factsOf(dataset);
    const news = `Added ${name}: ${count(events, 'event')} among ${count(entities, 'entity', 'entities')}.`;
    try {
      await lasting.put(dataset);
      const doubts = notices.filter((notice) => !notice.startsWith('Ignored'));
      return { tone: doubts.length > 0 ? 'warning' : 'good', text: [news, ...doubts].join(' ') };
    } catch (error) {
      await fleeting.put(dataset);
      return {
        tone: 'warning',
        text: `${news} The browser would not store it, so it will be gone after a reload. ${messageOf(error)}`,
      };
    }
  }

  return {
    list,
    reading,
    async add(files) {
      let isOver = false;
      setReading(0);
      try {
        // Progress comes by a channel of its own, so a last report may arrive after the result.
        const dataset = await read(files, (share) => void (isOver || setReading(share)));
        tell(await keep(dataset));
        setList((known) => [...known.filter(({ checksum }) => checksum !== dataset.checksum), factsOf(dataset)]);
        return dataset.checksum;
      } finally {
        isOver = true;
        setReading(undefined);
      }
    },
    async get(checksum, name = 'That dataset') {
      const dataset = (await fleeting.get(checksum)) ?? (await lasting.get(checksum));
      if (!dataset) throw new InputError(`${name} is not in this browser. Add its files, then try again.`);
      return dataset;
    },
    remove(checksum) {
      Promise.all([fleeting.delete(checksum), lasting.delete(checksum)]).then(
        () => setList((known) => known.filter((facts) => facts.checksum !== checksum)),
        (error: unknown) => tell({ tone: 'error', text: `The dataset could not be deleted: ${messageOf(error)}` }),
      );
    },
  };
}
