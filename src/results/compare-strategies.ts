import { strategyOfRun } from '../experiment/strategies';
import { domainsOf, transferOn } from './domains';
import { isFinished } from './record';
import { difference, figureOf, type Series, type SummaryKey } from './series';
import { findingsOf, tasksIn, type Study } from './study';
import { seriesAt } from './sweep';

/** A column of the table. The first one is what the strategies are judged by. */
export type Column = [name: string, metric: string, figure: SummaryKey];

/** Strategies side by side. The `claims` are the paper's, such as "er above ft". */
export function compareStrategies(columns: Column[], claims: string[]): Study['analyse'] {
  const [[name, main]] = columns;
  return (all) => {
    const of = (strategy: string): Series => seriesAt(all, strategy, {}) ?? [];
    const tasks = Array.from({ length: tasksIn(all) }, (_, i) => i + 1);
    const domains = domainsOf(all.flat());
    return {
      chart: {
        xLabel: 'Tasks learned',
        yLabel: `${name} on the tasks so far`,
        ticks: tasks.map(String),
        lines: all.map((series) => ({
          name: `${series[0].spec.strategy}: ${strategyOfRun(series[0].spec).title}`,
          points: tasks.map((task) => figureOf(series.filter(isFinished), main, 'average', task)),
        })),
      },
      table: {
        heading: 'Strategy',
        columns: [
          ...columns.map(([title, , figure]) => ({ name: title, signed: figure === 'backwardTransfer' })),
          ...domains.map((domain) => ({ name: `BWT on ${domain}`, signed: true })),
          { name: `Gain over ${all[0][0].spec.strategy}`, signed: true },
        ],
        rows: all.map((series, i) => ({
          name: series[0].spec.strategy,
          cells: [
            ...columns.map(([, metric, figure]) => figureOf(series, metric, figure)),
            ...domains.map((domain) => transferOn(series, main, domain)),
            i === 0 ? undefined : difference(series, all[0], main, 'average'),
          ],
        })),
      },
      findings: findingsOf(claims, (a, b) => difference(of(a), of(b), main, 'average')),
      measure: name.replace('Average', 'average'),
    };
  };
}
