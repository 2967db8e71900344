import { expose } from 'comlink';
import type { SettingValues } from '../src/core/settings';
import type { Dataset } from '../src/datasets/dataset';
import { fetchFiles, recognise } from '../src/datasets/fetch';
import { preview } from '../src/datasets/preview';
import { readers } from '../src/labs/readers';

const reader = {
  preview: preview.bind(undefined, readers),
  profileOf: (dataset: Dataset, settings: SettingValues) => readers[dataset.kind].profile(dataset, settings),
  fetchFiles,
  recognise,
};
export type ReaderWorker = typeof reader;

expose(reader);
