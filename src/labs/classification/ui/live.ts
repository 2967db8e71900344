// How the panels follow a run: frame by frame while it trains, and else at the task that is looked back on.
import { useEffect, useState } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import { runKey, type RunSpec } from '../../../experiment/runs';
import type { RunRecord, Snapshot } from '../../../results/record';
import type { Remote } from '../../../runtime/probes';
import type { ShownResult } from '../../../ui/components/shown-results';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import type { LabelledDataset } from '../data/dataset';
import type { ClassProbes } from '../probes';

/** A little less than the time between two frames, so that they never pile up. */
const FRAME_MS = 12;

export const WAITING = 'It appears as the model is trained.';

export function formOf(dataset: Dataset | undefined, spec?: RunSpec): 'plane' | 'pictures' | 'other' {
  if (!dataset) return spec?.settings.source === 'digits' ? 'pictures' : 'plane';
  const { inputs } = dataset as LabelledDataset;
  if (inputs.form === 'pictures') return 'pictures';
  return inputs.form === 'numbers' && inputs.columns.length === 2 ? 'plane' : 'other';
}

export const firstRun = (result?: ShownResult): RunRecord | undefined => result?.series[0];

export const latestOf = (record?: RunRecord): Snapshot | undefined =>
  record?.frames?.at(-1) ?? record?.snapshots.at(-1);

/** The page is rendered less often than frames come, so this steps through those that came meanwhile. */
export function useEveryFrame(record?: RunRecord): Snapshot | undefined {
  const [shown, show] = useState<Snapshot>();
  const frames = record?.frames ?? [];
  const place = shown ? frames.indexOf(shown) : -1;
  const next = frames.at(Math.max(0, place) + 1) ?? (place < 0 ? frames.at(0) : undefined);
  useEffect(() => {
    if (!next) return;
    const timer = setTimeout(show, FRAME_MS, next);
    return () => clearTimeout(timer);
  }, [next]);
  return frames.at(Math.max(0, place)) ?? latestOf(record);
}

/** A probe of one moment of a run. Its last answer stays until the next comes, so that nothing flickers. */
export function useSnapshotProbe<Value>(
  record: RunRecord | undefined,
  snapshot: Snapshot | undefined,
  dataset: Dataset | undefined,
  ask: (remote: Remote<ClassProbes>, snapshot: Snapshot) => Promise<Value>,
): { value?: Value; failure?: string; isOld: boolean } {
  const run = record && runKey(record.spec);
  const { value, failure } = useProbe(snapshot && [run, snapshot.task, snapshot.steps].join(), async () =>
    record && snapshot ? { run, answer: await ask(probes<ClassProbes>(record.spec, dataset), snapshot) } : undefined,
  );
  const [last, keep] = useState(value);
  if (value && value !== last) keep(value);
  return { value: last?.answer, failure, isOld: !value || value.run !== run };
}
