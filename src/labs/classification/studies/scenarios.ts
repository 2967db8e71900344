// The field's table of methods by scenarios.
import { difference, figureOf, type Series } from '../../../results/series';
import type { Estimate } from '../../../results/statistics';
import { withTable, type Study, type StudyResult } from '../../../results/study';
import { seriesAt } from '../../../results/sweep';
import { scenarioSettings } from '../data/scenario';
import { strategyIn } from './figures';

const SCENARIOS = Object.entries(scenarioSettings.scenario.choices);

function byScenario(all: Series[]): StudyResult {
  const strategies = [...new Set(all.map(strategyIn))];
  const at = (strategy: string, scenario: string): Series => seriesAt(all, strategy, { scenario }) ?? [];
  const column = (scenario: string, figure: 'average' | 'current'): (Estimate | undefined)[] =>
    strategies.map((strategy) => figureOf(at(strategy, scenario), 'accuracy', figure));
  const lines = SCENARIOS.map(([scenario, name]) => ({ name, points: column(scenario, 'average') }));
  const currents = SCENARIOS.map(([scenario, name]) => ({
    name: `${name}: current`,
    points: column(scenario, 'current'),
  }));
  const chart = { xLabel: 'Strategy', yLabel: 'Average accuracy', ticks: strategies, lines, isUnordered: true };
  const above = (a: string[], b: string[]): Estimate | undefined =>
    difference(at(a[0], a[1]), at(b[0], b[1]), 'accuracy', 'average');
  return {
    chart,
    table: withTable({ ...chart, lines: [...lines, ...currents] }).table,
    findings: [
      { claim: 'ft: task above domain', gap: above(['ft', 'task'], ['ft', 'domain']) },
      { claim: 'ft: domain above class', gap: above(['ft', 'domain'], ['ft', 'class']) },
      { claim: 'task: ewc above ft', gap: above(['ewc', 'task'], ['ft', 'task']) },
      { claim: 'class: er-balanced above ewc', gap: above(['er-balanced', 'class'], ['ewc', 'class']) },
      { claim: 'class: dgr above lwf', gap: above(['dgr', 'class'], ['lwf', 'class']) },
    ],
    measure: 'average accuracy',
  };
}

export default {
  title: 'Three scenarios',
  summary:
    'Hsu et al., "Re-evaluating Continual Learning Scenarios": with the task given, most methods do well. Among all the classes, penalties do no better than fine-tuning, and only replay works.',
  strategies: 'ft ewc si lwf xdg er er-balanced agem derpp icarl dgr upp'.split(' '),
  settings: { scenario: SCENARIOS.map(([scenario]) => scenario) },
  analyse: byScenario,
} satisfies Study;
