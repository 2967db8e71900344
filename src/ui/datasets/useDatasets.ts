// The datasets that this browser holds.
import { InputError } from '../../core/errors';
import { factsOf, type DatasetFacts, type Dataset } from '../../data/dataset';
import { asRecorded } from '../../data/social/renamed';
import type { ClassDataset } from '../../experiment/classroom/contents';
import type { DataReference } from '../../experiment/experiment';
import { DatasetShelf } from '../../storage/datasets';
import { classContents, site } from '../classroom/contents';
import { tell } from '../messages';
import { Signal, useSignal } from '../signal';
import { askToPersist, userStore } from '../storage';
import { count } from '../words';

const shelf = new DatasetShelf(userStore);
const listed = new Signal<DatasetFacts[]>([]);
const listLoaded = shelf.list().then(({ values, newer }) => {
  listed.set(values);
  if (newer > 0)
    tell({
      tone: 'warning',
      text: `${count(newer, 'dataset')} here can be opened only by a newer version of Forgetting Lab.`,
    });
});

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

const othersThan = (checksum: string): DatasetFacts[] => listed.get().filter((facts) => facts.checksum !== checksum);

/** It takes the place of any with the same events, and gets a name that no other has. */
export async function keepDataset(given: Dataset): Promise<Dataset> {
  const taken = othersThan(given.checksum).map(({ name }) => name);
  const dataset = { ...given };
  for (let copy = 2; taken.includes(dataset.name); copy++) dataset.name = `${given.name} (${copy})`;
  await shelf.put(dataset);
  askToPersist();
  listed.set([...othersThan(dataset.checksum), factsOf(dataset)]);
  return dataset;
}

export async function addDataset(given: Dataset): Promise<void> {
  tell({ tone: 'good', text: news(factsOf(await keepDataset(given))) });
}

export async function removeDataset(checksum: string): Promise<void> {
  await shelf.delete(checksum);
  listed.set(othersThan(checksum));
}

/** The dataset that a link or a file names, if it is here, even as a copy with another file name. */
export async function findDataset(needs: DataReference): Promise<Dataset | undefined> {
  const stored = (checksum: string): Promise<Dataset | undefined> => shelf.get(checksum).catch(() => undefined);
  const found = await stored(needs.checksum);
  if (found) return found;
  await listLoaded;
  for (const { checksum } of listed.get().filter(({ kind }) => kind === 'social-events')) {
    const other = await stored(checksum);
    const renamed = other && asRecorded(other, needs);
    if (renamed) return keepDataset(renamed);
  }
  return undefined;
}

/** One of the class folder's is downloaded first. */
export async function takeDataset(checksum: string): Promise<Dataset> {
  const offered = classContents.get().datasets.find((other) => other.checksum === checksum);
  if (offered && !(await shelf.get(checksum))) {
    tell({ tone: 'good', text: `Downloading ${offered.name}…` });
    await addDataset(await (await import('../../experiment/classroom/packed-dataset')).fetchDataset(offered, site));
  }
  return storedDataset(checksum);
}

/** For when the browser has dropped its storage, and only this one is left in memory. */
export async function restoreDatasets(held?: Dataset): Promise<void> {
  if (held) await shelf.put(held);
  listed.set((await shelf.list()).values);
}

/** `offered` are those in the class folder that are not in this browser yet. */
export function useDatasets(): { list: DatasetFacts[]; offered: ClassDataset[] } {
  const [list, { datasets }] = [useSignal(listed), useSignal(classContents)];
  return { list, offered: datasets.filter(({ checksum }) => !list.some((own) => own.checksum === checksum)) };
}
