// A question that "History Repeats" does not ask: does guarding against forgetting help to predict the future?
import { forecastsOf, onNextWindows, onTestPeriod } from '../../results/forecasts';
import type { RunRecord } from '../../results/record';
import { bySeed, paired, valuesBySeed, type Series } from '../../results/series';
import { estimateOver } from '../../results/statistics';
import { tasksIn, type Study, type StudyResult } from '../../results/study';
import { seriesAt } from '../../results/sweep';

const nameOf = ([{ spec }]: Series): string => `${spec.settings.model}: ${spec.strategy}`;
const onTest = (series: Series): Map<number, number> => valuesBySeed(series, (run) => onTestPeriod(run, 'mrr'));

function analyse(given: Series[]): StudyResult {
  const models = [...new Set(given.map(([{ spec }]) => spec.settings.model))];
  const all = models.flatMap((model) => given.filter(([{ spec }]) => spec.settings.model === model));
  const tasks = [...Array(tasksIn(all)).keys()];
  const after = (task: number) => (run: RunRecord) => forecastsOf(run, 'test_period', 'mrr').at(task);
  const fineTuned = ([{ spec }]: Series): Series => seriesAt(all, 'ft', { model: spec.settings.model }) ?? [];
  return {
    chart: {
      xLabel: 'Tasks learned',
      yLabel: 'MRR on the test period',
      ticks: tasks.map((task) => String(task + 1)),
      lines: all.map((series) => ({
        name: nameOf(series),
        points: tasks.map((task) => estimateOver(valuesBySeed(series, after(task)))),
      })),
    },
    table: {
      heading: 'Model and strategy',
      columns: [
        { name: 'Test period' },
        { name: 'Next windows' },
        { name: 'Held-out past' },
        { name: 'BWT', signed: true },
      ],
      rows: all.map((series) => ({
        name: nameOf(series),
        cells: [
          onTest(series),
          valuesBySeed(series, (run) => onNextWindows(run, 'mrr')),
          bySeed(series, 'mrr', 'average'),
          bySeed(series, 'mrr', 'backwardTransfer'),
        ].map((values) => estimateOver(values)),
      })),
    },
    findings: all
      .filter(([{ spec }]) => spec.strategy !== 'ft')
      .map((series) => ({
        claim: `${nameOf(series)} above ft`,
        gap: estimateOver(paired(onTest(series), onTest(fineTuned(series)))),
      })),
    measure: 'MRR on the test period',
  };
}

export const forecastStudy: Study = {
  title: 'Forecasting',
  summary: 'The paper does not ask this: does guarding against forgetting help to predict the future?',
  isOurs: true,
  strategies: ['ft', 'full', 'blend', 'upp'],
  settings: { splitBy: 'periods', filter: 'time', tasks: 4, model: ['renet', 'counts'] },
  analyse,
};
