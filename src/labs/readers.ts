import { InputError } from '../core/errors';
import type { Query } from '../core/prediction';
import type { Dataset } from '../datasets/dataset';
import { datasetFrom, updatedWith, type Reader } from '../datasets/read';
import type { RunSpec } from '../experiment/runs';
import { unpack } from '../io/archives';
import { listed } from '../io/file-names';
import type { ReadRequest } from '../io/options';
import type { GivenFile } from '../io/sources';
import { listedParts } from './list';

export const readers = listedParts(import.meta.glob<Reader>('./*/reader.ts', { eager: true, import: 'default' }));

export async function readDataset(files: GivenFile[], request: ReadRequest, earlier?: Dataset): Promise<Dataset> {
  return datasetFrom(readers, await unpack(files), request, earlier);
}

export async function readUpdate(files: GivenFile[], request: ReadRequest, learned: Dataset): Promise<Dataset> {
  return updatedWith(readers, await unpack(files), request, learned);
}

export async function readQueries(
  files: GivenFile[],
  { lab = Object.keys(readers)[0], settings }: RunSpec,
  learned?: Dataset,
): Promise<Query[]> {
  const [reader, sources] = [readers[lab], await unpack(files)];
  const queries = (await reader.readQueries?.(sources, learned, settings)) ?? [];
  if (queries.length > 0) return queries;
  throw new InputError(`There are no queries in ${listed(files.map(({ path }) => path))}.`);
}
