import { SLIDERS } from '../methods/shared/settings';
import { matrixOf, summarise } from '../training/summary';
import type { RunRecord } from './record';

/** A run's figures for one metric, by the column names of summary.csv and of a hand-in. */
export function summaryRow(record: RunRecord, metric: string): Record<string, string | number | undefined> {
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
    stored_events: record.storedEvents,
    seconds: Number(record.seconds.toFixed(3)),
    backend: outline?.backend,
    events_used: outline?.events?.used,
    events_total: outline?.events?.total,
  };
}
