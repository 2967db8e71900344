import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import { InputError, messageOf } from '../../core/errors';
import { factsOf, type DatasetFacts, type Dataset } from '../../data/dataset';
import type { readDataset } from '../../data/read';
import type { GivenFile } from '../../data/read/sources';
import { connect } from '../../experiment/threads';
import { DatasetShelf } from '../../storage/datasets';
import { indexedDbStore } from '../../storage/indexed-db';
import { memoryStore } from '../../core/store';
import type { Message } from '../Notice';
import { spawnReader } from '../threads';
import { count } from '../words';

export interface Datasets {
  list: DatasetFacts[];
  reading?: number;
  /** Reads and keeps a dataset, and gives its checksum. With `onto`, it is that social dataset and these files. */
  add(files: GivenFile[], onto?: string): Promise<string>;
  get(checksum: string, name?: string): Promise<Dataset>;
  remove(checksum: string): void;
}

const lasting = new DatasetShelf(indexedDbStore());
/** For what the browser would not store. */
const fleeting = new DatasetShelf(memoryStore());

async function read(files: GivenFile[], onProgress: (share: number) => void, earlier?: Dataset): Promise<Dataset> {
  const reader = connect<{ readDataset: typeof readDataset }>(spawnReader());
  return reader.call
    .readDataset(files, proxy(onProgress), earlier?.kind === 'social-events' ? earlier : undefined)
    .finally(() => reader.close());
}

async function get(checksum: string, name = 'That dataset'): Promise<Dataset> {
  const dataset = (await fleeting.get(checksum)) ?? (await lasting.get(checksum));
  if (!dataset) throw new InputError(`${name} is not in this browser. Add its files, then try again.`);
  return dataset;
}

export function useDatasets(tell: (message: Message) => void): Datasets {
  const [list, setList] = useState<DatasetFacts[]>([]);
  const [reading, setReading] = useState<number>();

  useEffect(() => {
    lasting.list().then(setList, (error: unknown) => {
      tell({ tone: 'warning', text: `Saved datasets cannot be listed: ${messageOf(error)}` });
    });
  }, [tell]);

  async function keep(dataset: Dataset): Promise<Message> {
    const facts = factsOf(dataset);
    const { name, events, notices } = facts;
    const among =
      facts.kind === 'temporal-graph'
        ? `among ${count(facts.entities, 'entity', 'entities')}`
        : `in ${count(Object.keys(facts.domains).length, 'domain')}`;
    const news = `Added ${name}: ${count(events, 'event')} ${among}.`;
    try {
      await lasting.put(dataset);
      const doubts = notices.filter((notice) => !/^(Ignored|Events with no intent)/.test(notice));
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
    async add(files, onto) {
      let isOver = false;
      setReading(0);
      try {
        // Progress comes by a channel of its own, so a last report may arrive after the result.
        const dataset = await read(
          files,
          (share) => void (isOver || setReading(share)),
          onto ? await get(onto) : undefined,
        );
        tell(await keep(dataset));
        setList((known) => [...known.filter(({ checksum }) => checksum !== dataset.checksum), factsOf(dataset)]);
        return dataset.checksum;
      } finally {
        isOver = true;
        setReading(undefined);
      }
    },
    get,
    remove(checksum) {
      Promise.all([fleeting.delete(checksum), lasting.delete(checksum)]).then(
        () => setList((known) => known.filter((facts) => facts.checksum !== checksum)),
        (error: unknown) => tell({ tone: 'error', text: `The dataset could not be deleted: ${messageOf(error)}` }),
      );
    },
  };
}
