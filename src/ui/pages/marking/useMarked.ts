import { useEffect, useState } from 'react';
import { InputError, messageOf } from '../../../core/errors';
import type { PluginCode } from '../../../experiment/plugins/plugin';
import type { Assignment } from '../../../teaching/assignments/schema';
import { startOfLesson } from '../../../teaching/course/position';
import { markAll, type Marked } from '../../../teaching/marking/mark';
import { Repeater } from '../../../teaching/marking/repeater';
import type { Submission } from '../../../teaching/marking/submissions';
import { findDataset } from '../../services/datasets';
import { pool } from '../../services/pool';
import { loadInSandbox } from '../../services/sandbox';
import { archive } from '../../services/storage';

interface Progress {
  /** How many students have been marked. */
  done: number;
  all?: Marked[];
  failure?: string;
}

/** Marks the submissions, and begins again whenever an argument changes. Runs that were trained before are not trained again. */
export function useMarked(
  submissions: Submission[],
  assignment: Assignment,
  runsCode: boolean,
  everyRun: boolean,
): Progress {
  const [progress, setProgress] = useState<Progress>({ done: 0 });
  useEffect(() => {
    const stopping = new AbortController();
    const { signal } = stopping;
    const report = (next: Progress): void => void (signal.aborted || setProgress(next));
    async function mark(): Promise<Marked[]> {
      const { needs } = startOfLesson(assignment, true);
      const dataset = needs && (await findDataset(needs));
      if (needs && !dataset)
        throw new InputError(`This assignment needs ${needs.name}. Add it on the Data page first.`);
      const describe = runsCode ? (code: PluginCode) => loadInSandbox(code, signal) : undefined;
      const repeater = new Repeater({ pool, runs: archive.runs, dataset, describe, signal });
      return markAll(submissions, assignment, repeater, { everyRun, onProgress: (done) => report({ done }) });
    }
    mark().then(
      (all) => report({ done: all.length, all }),
      (error: unknown) => report({ done: 0, failure: messageOf(error) }),
    );
    return () => (stopping.abort(), setProgress({ done: 0 }));
  }, [submissions, assignment, runsCode, everyRun]);
  return progress;
}
