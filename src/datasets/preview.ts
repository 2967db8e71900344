import { isInputError } from '../core/errors';
import { throttled } from '../core/work';
import { unpack } from '../io/archives';
import { choicesIn, type Choice, type ReadRequest, type TableSample } from '../io/options';
import type { GivenFile } from '../io/sources';
import type { Dataset } from './dataset';
import { datasetFrom, sheetNames, type Readers } from './read';

/** What is learned while files are read. The first rows are known long before the end. */
export interface ReadProgress {
  share?: number;
  sample?: TableSample;
  sheets?: string[];
}

export interface PreviewResult extends ReadProgress {
  dataset?: Dataset;
  refusal?: { message: string; choices?: Choice[] };
}

/** Reads files for the import preview. An input error is returned, with the rows that led to it. */
export async function preview(
  readers: Readers,
  files: GivenFile[],
  asked: Pick<ReadRequest, 'options' | 'checksum'>,
  earlier: Dataset | undefined,
  report: (finding: ReadProgress) => void,
): Promise<PreviewResult> {
  const sources = await unpack(files);
  const known: ReadProgress = { sheets: sheetNames(sources) };
  const onProgress = throttled((share) => report({ share }));
  const onTable = (sample: TableSample): void => {
    known.sample ??= sample;
    report(known);
  };
  return { ...(await orRefusal(datasetFrom(readers, sources, { ...asked, onProgress, onTable }, earlier))), ...known };
}

/** An error loses its choices on the way from a worker, so it is returned. */
export async function orRefusal(reading: Promise<Dataset>): Promise<PreviewResult> {
  try {
    return { dataset: await reading };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { refusal: { message: error.message, choices: choicesIn(error) } };
  }
}
