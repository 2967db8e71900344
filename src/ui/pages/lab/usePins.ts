import { useMemo } from 'react';
import { expand, mayDownload, runKey, type RunSpec } from '../../../experiment/runs';
import type { Series } from '../../../results/series';
import { useStable } from '../../components/useStable';
import { recordsFor, useScheduler, type Training } from '../../services/useScheduler';
import { usePage } from '../../state';
import type { Setup } from '../../state/state';

/** The pinned results. Those that a link brought are trained beside the Lab's own `runs`. */
export function usePins({ dataset }: Setup, runs: RunSpec[], live: Training): { pins: Series[]; training: Training } {
  const pinned = usePage((state) => state.pins);
  const specs = useMemo(() => pinned.map(expand), [pinned]);
  const own = new Set(runs.map(runKey));
  const others = new Map((runs.length > 0 ? specs.flat() : []).map((spec) => [runKey(spec), spec]));
  const keys = [...others.keys()].filter((key) => !own.has(key));
  const wanted = useStable(() => keys.map((key) => ({ ...(others.get(key) as RunSpec), id: key })), keys);
  const training = useScheduler(wanted, {
    dataset,
    waitsForClick: mayDownload(wanted, dataset),
    isForComparison: true,
  });
  return { pins: recordsFor(specs, [...training.records, ...live.records]), training };
}
