import { create } from 'zustand';
import { InputError } from '../../core/errors';
import { count } from '../../core/text';
import type { Dataset, DatasetFacts } from '../../datasets/dataset';
import type { DataReference } from '../../experiment/experiment';
import { asRecorded, datasetKindOf, factsOf, labOf, nounOf } from '../../experiment/labs';
import { DatasetStore } from '../../persistence/dataset-store';
import type { ClassDataset } from '../../teaching/classroom/contents';
import type { LessonPosition } from '../../teaching/course/position';
import { site, useClassContents } from './class-contents';
import { showSuccess, showWarning } from './messages';
import { askToPersist, userStore } from './storage';

const datasetStore = new DatasetStore(userStore);
const useListed = create(() => ({ list: [] as DatasetFacts[] }));
const setListed = (list: DatasetFacts[]): void => useListed.setState({ list });
const listLoaded = datasetStore.list().then(({ values, newer }) => {
  setListed(values);
  if (newer > 0)
    showWarning(`${count(newer, 'dataset')} here can be opened only by a newer version of Forgetting Lab.`);
});

export async function storedDataset(checksum: string, name = 'That dataset'): Promise<Dataset> {
  const dataset = await datasetStore.get(checksum);
  if (!dataset) throw new InputError(`${name} is not in this browser. Add it on the Data tab, then try again.`);
  return dataset;
}

const sizeOf = (facts: DatasetFacts): string => count(facts.events, nounOf(labOf({ lab: facts.kind })));

export const summaryOf = (facts: DatasetFacts): string =>
  [
    sizeOf(facts),
    ...datasetKindOf(facts).describe(facts).details,
    ...(facts.later ?? []).map((update) => `then ${sizeOf({ ...facts, ...update })} of ${update.name}`),
  ].join(' · ');

const othersThan = (checksum: string): DatasetFacts[] =>
  useListed.getState().list.filter((facts) => facts.checksum !== checksum);

/** Replaces any dataset with the same events, and makes the name unique. */
export async function saveDataset(given: Dataset): Promise<Dataset> {
  const taken = othersThan(given.checksum).map(({ name }) => name);
  const dataset = { ...given };
  for (let copy = 2; taken.includes(dataset.name); copy++) dataset.name = `${given.name} (${copy})`;
  await datasetStore.put(dataset);
  askToPersist();
  setListed([...othersThan(dataset.checksum), factsOf(dataset)]);
  return dataset;
}

export async function addDataset(given: Dataset): Promise<void> {
  const facts = factsOf(await saveDataset(given));
  showSuccess(`Added ${facts.name}: ${sizeOf(facts)} ${datasetKindOf(facts).describe(facts).brief}.`);
}

export async function removeDataset(checksum: string): Promise<void> {
  await datasetStore.delete(checksum);
  setListed(othersThan(checksum));
}

/** The dataset that a link or a file names, if it is here, even as a copy with another file name. */
export async function findDataset(needs: DataReference): Promise<Dataset | undefined> {
  const stored = (checksum: string): Promise<Dataset | undefined> => datasetStore.get(checksum).catch(() => undefined);
  const found = await stored(needs.checksum);
  if (found) return found;
  await listLoaded;
  for (const { checksum } of useListed.getState().list.filter((facts) => datasetKindOf(facts).asRecorded)) {
    const other = await stored(checksum);
    const renamed = other && asRecorded(other, needs);
    if (renamed) return saveDataset(renamed);
  }
  return undefined;
}

/** A lesson's position, with the dataset that the lesson needs if that is here. */
export async function withLessonDataset(position: LessonPosition): Promise<LessonPosition> {
  return { ...position, dataset: position.needs && (await findDataset(position.needs)) };
}

/** Loads a dataset, downloading it first if it is the class folder's. */
export async function loadDataset(checksum: string): Promise<Dataset> {
  const offered = useClassContents.getState().datasets.find((other) => other.checksum === checksum);
  if (offered && !(await datasetStore.get(checksum))) {
    showSuccess(`Downloading ${offered.name}…`);
    await addDataset(await (await import('../../teaching/classroom/packed-dataset')).fetchDataset(offered, site));
  }
  return storedDataset(checksum);
}

/** After the browser has dropped its storage, saves the dataset that is still in memory. */
export async function restoreDatasets(held?: Dataset): Promise<void> {
  if (held) await datasetStore.put(held);
  setListed((await datasetStore.list()).values);
}

/** `offered` are those in the class folder that are not in this browser yet. */
export function useDatasets(): { list: DatasetFacts[]; offered: ClassDataset[] } {
  const [{ list }, { datasets }] = [useListed(), useClassContents()];
  return { list, offered: datasets.filter(({ checksum }) => !list.some((own) => own.checksum === checksum)) };
}
