import { isOutside } from '../experiment/runs';
import { SLIDERS } from '../methods/shared/settings';
import { sampleName } from '../training/measure';
import { lowestOnCurves, matrixOf, summarise } from '../training/summary';
import type { RunRecord } from './record';

type SummaryRow = Record<string, string | number | undefined>;

/** A run's figures for one metric, by the column names of summary.csv and of a hand-in. */
export function summaryRow(record: RunRecord, metric: string): SummaryRow {
  const { spec, cells, outline } = record;
  const { average, current, backwardTransfer, forwardTransfer, forgetting } = summarise(matrixOf(cells, metric));
  return {
    strategy: spec.strategy,
    seed: spec.seed,
    metric,
    average,
    current,
    bwt: backwardTransfer,
    fwt: forwardTransfer,
    forgetting,
    ...Object.fromEntries(SLIDERS.map((key) => [key, spec.settings[key]])),
    ...(!isOutside(spec) && { stored_events: record.storedEvents, seconds: Number(record.seconds.toFixed(3)) }),
    backend: outline?.backend,
    events_used: outline?.events?.used,
    events_total: outline?.events?.total,
  };
}

/** How low the past tasks fell. A fall may last only a few steps, so only a run with `scoreEvery` has this. */
function lowestIn({ spec, curve }: RunRecord, metric: string): number | undefined {
  return spec.settings.scoreEvery ? lowestOnCurves(curve, sampleName(metric)) : undefined;
}

/** The same, as a row such as min_accuracy, with its value under `average`. */
export function lowestRows(record: RunRecord, metric: string): SummaryRow[] {
  const average = lowestIn(record, metric);
  return average === undefined ? [] : [{ ...summaryRow(record, `min_${metric}`), average }];
}
