import { composeStrategy, methods, namedStrategies, type Strategy } from '../continual/strategies';
import { InputError } from '../core/errors';
import { models } from '../models';
import type { Lab } from './lab';

/** What can be named in a list of strategies: a strategy, or a baseline that stands in for the model. */
export interface Contender extends Strategy {
  summary: string;
  baseline: boolean;
}

export const baselines = models.filter(({ untrained }) => untrained);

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

const REASONS = {
  triples: "reads the subjects, relations and objects of a graph's events, so it cannot run on social events",
  anchors:
    "aligns an event's intent and reaction vectors, which a graph does not have. emr and r-emr leave alignment out",
};

/** What it needs that a lab does not have, if anything. The baselines are models of a graph. */
function lackOf({ methods: own, baseline }: Contender, { offers }: Lab): Lab['offers'] | undefined {
  return [baseline ? ('triples' as const) : undefined, ...own.map(({ needs }) => needs)].find(
    (need) => need && need !== offers,
  );
}

export const canRunIn = (name: string, lab: Lab): boolean => !lackOf(strategyOf(name), lab);

export function checkStrategy(name: string, lab: Lab): void {
  const lack = lackOf(strategyOf(name), lab);
  if (lack) throw new InputError(`The strategy ${name} ${REASONS[lack]}.`);
}

export function strategyNames(lab: Lab): string[] {
  const names = [...Object.keys(namedStrategies), ...[...methods, ...baselines].map(({ name }) => name)];
  return names.filter((name) => canRunIn(name, lab));
}
