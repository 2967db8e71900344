import { useEffect, useState } from 'react';
import { InputError } from '../../core/errors';
import { factsOf, type DatasetFacts, type Dataset } from '../../data/dataset';
import type { ClassDataset } from '../../experiment/classroom/contents';
import { DatasetShelf } from '../../storage/datasets';
import { classContents, site } from '../classroom/contents';
import { tell } from '../messages';
import { useSignal } from '../signal';
import { askToPersist, userStore } from '../storage';
import { count } from '../words';

export interface Datasets {
  list: DatasetFacts[];
  /** Those in the class folder that are not in this browser yet. */
  offered: ClassDataset[];
  /** Downloads and keeps a dataset, if it is one of those. */
  take(checksum?: string): Promise<void>;
  /** Keeps a dataset, in place of any with the same events, and says so. */
  add(dataset: Dataset): Promise<void>;
  get(checksum: string, name?: string): Promise<Dataset>;
  rename(checksum: string, name: string): Promise<Dataset>;
  remove(checksum: string): Promise<void>;
  /** For when the browser has dropped its storage, and only this one is left in memory. */
  restore(held?: Dataset): Promise<void>;
}

const shelf = new DatasetShelf(userStore);

export async function storedDataset(checksum: string, name = 'That dataset'): Promise<Dataset> {
  const dataset = await shelf.get(checksum);
  if (!dataset) throw new InputError(`${name} is not in this browser. Add it on the Data tab, then try again.`);
  return dataset;
}

function news(facts: DatasetFacts): string {
  const among =
    facts.kind === 'temporal-graph'
      ? `among ${count(facts.entities, 'entity', 'entities')}`
      : `in ${count(Object.keys(facts.domains).length, 'domain')}`;
  return `Added ${facts.name}: ${count(facts.events, 'event')} ${among}.`;
}

export function useDatasets(): Datasets {
  const [list, setList] = useState<DatasetFacts[]>([]);

  useEffect(() => {
    void shelf.list().then(({ values, newer }) => {
      setList(values);
      if (newer > 0)
        tell({
          tone: 'warning',
          text: `${count(newer, 'dataset')} here can be opened only by a newer version of Forgetting Lab.`,
        });
    });
  }, []);

  function distinctlyNamed(dataset: Dataset): Dataset {
    const taken = list.filter(({ checksum }) => checksum !== dataset.checksum).map(({ name }) => name);
    let { name } = dataset;
    for (let copy = 2; taken.includes(name); copy++) name = `${dataset.name} (${copy})`;
    return { ...dataset, name };
  }

  async function keep(given: Dataset): Promise<Dataset> {
    const dataset = distinctlyNamed(given);
    await shelf.put(dataset);
    askToPersist();
    setList((known) => [...known.filter(({ checksum }) => checksum !== dataset.checksum), factsOf(dataset)]);
    return dataset;
  }

  const add = async (given: Dataset): Promise<void> => tell({ tone: 'good', text: news(factsOf(await keep(given))) });
  const offered = useSignal(classContents).datasets.filter(
    ({ checksum }) => !list.some((own) => own.checksum === checksum),
  );

  return {
    ...{ list, offered, add },
    get: storedDataset,
    async take(checksum) {
      const wanted = offered.find((other) => other.checksum === checksum);
      if (!wanted || (await shelf.get(wanted.checksum))) return;
      tell({ tone: 'good', text: `Downloading ${wanted.name}…` });
      await add(await (await import('../../experiment/classroom/packed-dataset')).fetchDataset(wanted, site));
    },
    rename: async (checksum, name) => keep({ ...(await storedDataset(checksum)), name }),
    async remove(checksum) {
      await shelf.delete(checksum);
      setList((known) => known.filter((facts) => facts.checksum !== checksum));
    },
    async restore(held) {
      if (held) await shelf.put(held);
      setList((await shelf.list()).values);
    },
  };
}
