// A student's work, as the rows of one CSV. docs/teaching.md describes the columns.
import { autoSettings } from '../../continual/auto-lambda';
import { trainingSettings } from '../../continual/run';
import { matrixOf, summarise } from '../../continual/summary';
import type { Value } from '../../core/settings';
import { labOf } from '../../labs';
import { strategyOf } from '../../labs/strategies';
import { presetExperiment } from '../experiment';
import type { RunRecord } from '../record';
import type { RunSpec } from '../runs';

export const HAND_IN_FORMAT = 1;

export const COLUMNS = [
  ...['student', 'kind', 'activity', 'time', 'data', 'changed', 'strategy', 'seed', 'metric'],
  ...['average', 'current', 'bwt', 'fwt', 'forgetting', 'lambda', 'alpha', 'buffer', 'stored_events', 'seconds'],
  ...['backend', 'settings', 'question', 'predicted', 'answer', 'correct', 'run', 'sitting'],
  ...['events_used', 'events_total', 'first_saved_as', 'hand_in_format'],
] as const;

export type HandInRow = Partial<Record<(typeof COLUMNS)[number], string | number>>;

const inWords = (pairs: [string, Value][]): string => pairs.map((pair) => pair.join('=')).join(' ');

/** How a run's problem differs from the one that its data begins with. Only runs that agree in this compare. */
function changesIn(spec: RunSpec): string {
  const { methods, baseline } = strategyOf(spec.strategy);
  const usual = presetExperiment(labOf(spec).presets[spec.data ? 'real' : 'simulated']).settings;
  const isOwn = (key: string): boolean =>
    [...methods.map(({ settings }) => settings), autoSettings].some((own) => key in own) ||
    (baseline && key in trainingSettings);
  return inWords(Object.entries(spec.settings).filter(([key, value]) => !isOwn(key) && value !== usual[key][0]));
}

/** One for each of the lab's main metrics. */
export function runRows({ spec, cells, storedEvents, seconds, outline }: RunRecord): HandInRow[] {
  const { strategy, seed, settings } = spec;
  const metrics = labOf(spec).watched.filter((metric) => cells.some((cell) => cell.metric === metric));
  return metrics.map((metric) => {
    const { average, current, backwardTransfer, forwardTransfer, forgetting } = summarise(matrixOf(cells, metric));
    return {
      ...{
        kind: 'run',
        strategy,
        seed,
        metric,
        average,
        current,
        bwt: backwardTransfer,
        fwt: forwardTransfer,
        forgetting,
      },
      ...{ lambda: settings.lambda, alpha: settings.alpha, buffer: settings.buffer },
      ...{ stored_events: storedEvents, seconds: Number(seconds.toFixed(3)), backend: outline?.backend },
      ...{ events_used: outline?.events?.used, events_total: outline?.events?.total },
      settings: inWords(Object.entries(settings)),
      changed: changesIn(spec),
    };
  });
}
