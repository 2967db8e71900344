import { isInputError } from '../../core/errors';
import { throttled } from '../../core/work';
import type { Dataset } from '../dataset';
import type { SocialDataset } from '../social/dataset';
import { datasetFrom, sheetNames } from '.';
import { unpack } from './archives';
import { Doubt, type ReadOptions, type TableSample } from './options';
import type { GivenFile } from './sources';

/** What is learned while files are read. The first rows are known long before the end. */
export interface Finding {
  share?: number;
  sample?: TableSample;
  sheets?: string[];
}

export interface Verdict extends Finding {
  dataset?: Dataset;
  refusal?: { message: string; option?: Doubt['option'] };
}

/** Reads files for a person to look at. A refusal is a result too, with the rows that led to it. */
export async function preview(
  files: GivenFile[],
  options: ReadOptions,
  earlier: SocialDataset | undefined,
  onFinding: (finding: Finding) => void,
): Promise<Verdict> {
  const sources = await unpack(files);
  const known: Finding = { sheets: sheetNames(sources) };
  const onProgress = throttled((share) => onFinding({ share }));
  const onTable = (sample: TableSample): void => {
    known.sample ??= sample;
    onFinding(known);
  };
  try {
    const dataset = await datasetFrom(sources, { options, onProgress, onTable }, earlier);
    return { ...known, dataset };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { ...known, refusal: { message: error.message, option: error instanceof Doubt ? error.option : undefined } };
  }
}
