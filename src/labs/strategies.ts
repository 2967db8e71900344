import { composeStrategy, methods, namedStrategies, type Strategy } from '../continual/strategies';
import { models } from '../models';

/** What can be named in a list of strategies: a strategy, or a baseline that stands in for the model. */
export interface Contender extends Strategy {
  summary: string;
  baseline: boolean;
}

export const baselines = models.filter(({ untrained }) => untrained);

export const strategyNames = [...Object.keys(namedStrategies), ...[...methods, ...baselines].map(({ name }) => name)];

export function strategyOf(name: string): Contender {
  const baseline = baselines.find((model) => model.name === name);
  if (baseline) return { name, title: baseline.title, summary: baseline.summary, methods: [], baseline: true };
  const strategy = composeStrategy(
    name,
    baselines.map((model) => model.name),
  );
  const summary = strategy.methods.map((method) => method.summary).join(' ') || 'Learns each task with no safeguard.';
  return { ...strategy, summary, baseline: false };
}
