import { expose } from 'comlink';
import type { SettingValues } from '../src/core/settings';
import type { Dataset } from '../src/datasets/dataset';
import { fetchFiles, recognise } from '../src/datasets/fetch';
import { orRefusal, preview } from '../src/datasets/preview';
import { readers, readQueries, readUpdate } from '../src/labs/readers';

const reader = {
  preview: preview.bind(undefined, readers),
  profileOf: (dataset: Dataset, settings: SettingValues) => readers[dataset.kind].profile(dataset, settings),
  /** Cutting it into tasks refuses events that overlap, before anything is stored. */
  readUpdate: (settings: SettingValues, ...given: Parameters<typeof readUpdate>) =>
    orRefusal(
      readUpdate(...given).then(async (dataset) => (await readers[dataset.kind].profile(dataset, settings), dataset)),
    ),
  readQueries,
  fetchFiles,
  recognise,
};
export type ReaderWorker = typeof reader;

expose(reader);
