import { proxy } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../core/errors';
import { filesOf } from '../../../experiment/catalogue';
import type { GivenFile } from '../../../io/sources';
import { withReader } from '../../services/reader';

export interface Download {
  names: string[];
  progress?: { stage: string; share?: number };
  failure?: string;
  /** With files, those are checked and used in place of a download. */
  start(byHand?: GivenFile[]): void;
  cancel(): void;
}

/** Downloads the files of some catalogue entries, and calls `onFiles` once all have been checked. */
export function useDownload(
  names: string[],
  onFiles: (files: GivenFile[], signal: AbortSignal) => Promise<void> | void,
): Download {
  const [state, setState] = useState<Pick<Download, 'progress' | 'failure'>>({});
  const current = useRef<AbortController>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  async function attempt(byHand: GivenFile[] | undefined, { signal }: AbortController): Promise<void> {
    const remote = filesOf(names);
    // Progress comes by a channel of its own, so a last report may arrive after the result.
    let isOver = false;
    const report = (share: number): void =>
      void (isOver || signal.aborted || setState({ progress: { stage: 'Downloading', share } }));
    setState({ progress: byHand ? { stage: 'Checking' } : { stage: 'Downloading', share: 0 } });
    const files = await withReader(signal, (reader) =>
      byHand ? reader.recognise(remote, byHand) : reader.fetchFiles(remote, proxy(report)),
    ).finally(() => (isOver = true));
    setState({ progress: { stage: 'Reading' } });
    await onFiles(files, signal);
  }

  return {
    names,
    ...state,
    start(byHand) {
      current.current?.abort();
      current.current = new AbortController();
      attempt(byHand, current.current).then(
        () => setState({}),
        (error: unknown) => setState({ failure: messageOf(error) }),
      );
    },
    cancel() {
      current.current?.abort();
      setState({});
    },
  };
}
