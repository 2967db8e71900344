// A student's work, as the rows of one CSV. docs/teaching.md describes the columns.
import { version } from '../../../package.json';
import type { Value } from '../../core/settings';
import { firstExperiment } from '../../experiment/experiment';
import { labOf } from '../../experiment/labs';
import { filesIn, versionOf } from '../../experiment/plugins/plugin';
import { codeOf, runKey, type RunSpec } from '../../experiment/runs';
import { methodSettings } from '../../experiment/settings';
import { strategyOfRun } from '../../experiment/strategies';
import { idInCell } from '../../io/to-csv';
import type { RunRecord } from '../../results/record';
import { scoredAmong } from '../../results/series';
import { summaryRow } from '../../results/summary-row';
import { autoSettings } from '../../training/auto-lambda';
import { trainingSettings } from '../../training/settings';

export const HAND_IN_FORMAT = 1;

export const COLUMNS = [
  ...['student', 'kind', 'activity', 'time', 'data', 'changed', 'strategy', 'seed', 'metric'],
  ...['average', 'current', 'bwt', 'fwt', 'forgetting', 'lambda', 'alpha', 'buffer', 'stored_events', 'seconds'],
  ...['backend', 'settings', 'question', 'predicted', 'answer', 'correct', 'run', 'sitting'],
  ...['events_used', 'events_total', 'first_saved_as', 'student_id', 'version', 'hand_in_format'],
] as const;

export type HandInRow = Partial<Record<(typeof COLUMNS)[number], string | number>>;

const inWords = (pairs: [string, Value][]): string => pairs.map((pair) => pair.join('=')).join(' ');

/** How a run's problem differs from the one that its data begins with. Only runs that agree in this compare. */
function changesIn(spec: RunSpec): string {
  const { methods, baseline } = strategyOfRun(spec);
  const usual = firstExperiment(spec).settings;
  const isOwn = (key: string): boolean =>
    [...methods.map(methodSettings), autoSettings].some((own) => key in own) || (baseline && key in trainingSettings);
  return inWords(Object.entries(spec.settings).filter(([key, value]) => !isOwn(key) && value !== usual[key]?.[0]));
}

/** The same for identical runs. */
export const runIdOf = (spec: RunSpec): string => idInCell('r', runKey(spec));

/** One for each of the lab's main metrics. */
export function runRows(record: RunRecord): HandInRow[] {
  const { spec } = record;
  return scoredAmong(labOf(spec).watched, [record]).map((metric) => ({
    kind: 'run',
    ...summaryRow(record, metric),
    settings: inWords([
      ...Object.entries(spec.settings),
      ...codeOf(spec).map((code): [string, Value] => ['code', versionOf(code)]),
    ]),
    changed: changesIn(spec),
    run: runIdOf(spec),
    version,
  }));
}

/** One for each file of the plug-ins that a run used. */
export function codeRows({ spec }: RunRecord): HandInRow[] {
  return codeOf(spec).flatMap((code) =>
    filesIn(code).map(([name, source]) => ({
      kind: 'code',
      question: name,
      answer: source,
      run: `c${versionOf(code)}`,
    })),
  );
}
