import type { Dataset } from '../datasets/dataset';
import { datasetFrom, type Reader } from '../datasets/read';
import { unpack } from '../io/archives';
import type { ReadRequest } from '../io/options';
import type { GivenFile } from '../io/sources';
import { listedParts } from './list';

export const readers = listedParts(import.meta.glob<Reader>('./*/reader.ts', { eager: true, import: 'default' }));

export async function readDataset(files: GivenFile[], request: ReadRequest, earlier?: Dataset): Promise<Dataset> {
  return datasetFrom(readers, await unpack(files), request, earlier);
}
