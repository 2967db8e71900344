import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import { messageOf } from '../../../core/errors';
import type { Dataset } from '../../../datasets/dataset';
import type { PreviewResult, ReadProgress } from '../../../datasets/preview';
import type { ReadOptions } from '../../../io/options';
import type { GivenFile } from '../../../io/sources';
import { withReader } from '../../services/reader';

/** Files that are being looked at, and are not a dataset yet. */
export interface Draft {
  files: GivenFile[];
  options: ReadOptions;
  /** Of the dataset that a link is waiting for. */
  checksum?: string;
  /** The dataset that they are added to. */
  onto?: Dataset;
  /** Their names in the catalogue, if they came from there. */
  entries?: string[];
}

export interface Preview extends PreviewResult {
  isReading: boolean;
}

/** Reads a draft whenever it changes. Meanwhile the last result stays. */
export function usePreview(draft: Draft): Preview {
  const [state, setState] = useState<PreviewResult & { of?: Draft; progressOf?: Draft }>({});
  useEffect(() => {
    const stop = new AbortController();
    const onProgress = (finding: ReadProgress): void => {
      if (!stop.signal.aborted) setState((known) => ({ ...known, share: undefined, ...finding, progressOf: draft }));
    };
    const settle = (result: PreviewResult): void =>
      setState(({ sample }) => ({ ...result, sample: result.sample ?? sample, of: draft }));
    const { files, options, checksum, onto } = draft;
    withReader(stop.signal, (reader) => reader.preview(files, { options, checksum }, onto, proxy(onProgress))).then(
      settle,
      (error: unknown) => settle({ refusal: { message: `These files could not be read. ${messageOf(error)}` } }),
    );
    return () => stop.abort();
  }, [draft]);
  return { ...state, share: state.progressOf === draft ? state.share : undefined, isReading: state.of !== draft };
}
