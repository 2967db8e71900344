import { expose } from 'comlink';
import type { SettingValues } from '../src/core/settings';
import type { Dataset } from '../src/datasets/dataset';
import { fetchFiles, recognise } from '../src/datasets/fetch';
import { orRefusal, preview } from '../src/datasets/preview';
import { readers, readQueries, readUpdate } from '../src/labs/readers';

const reader = {
  preview: preview.bind(undefined, readers),
  profileOf: (dataset: Dataset, settings: SettingValues) => readers[dataset.kind].profile(dataset, settings),
  readUpdate: (...given: Parameters<typeof readUpdate>) => orRefusal(readUpdate(...given)),
  readQueries,
  fetchFiles,
  recognise,
};
export type ReaderWorker = typeof reader;

expose(reader);
