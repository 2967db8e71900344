// A strategy is what a run is asked to do against forgetting: no method, one, several joined by +, or a baseline.
import { InputError, quoted } from '../core/errors';
import { cached } from '../core/registry';
import type { SettingValues } from '../core/settings';
import { inSentence } from '../core/text';
import { methods, namedStrategies, type RegisteredMethod } from '../methods';
import { KINDS, NEEDS } from '../training/method';
import type { Baseline, Lab } from './lab';
import { labs } from './labs';

export interface Strategy {
  name: string;
  title: string;
  summary: string;
  /** In the order of their kinds. */
  methods: RegisteredMethod[];
  /** Whether it is an untrained model that takes the place of the lab's own. */
  baseline: boolean;
}

export const allBaselines = (): Baseline[] => labs.all.flatMap((lab) => lab.baselines?.() ?? []);

const allNames = (): string[] => [
  ...Object.keys(namedStrategies),
  ...[...methods.all, ...allBaselines()].map(({ name }) => name),
];

/** The name of the strategy made of these methods. */
export function strategyName(parts: string[]): string {
  const sorted = (names: string[]): string => names.toSorted().join();
  return (
    Object.keys(namedStrategies).find((name) => sorted(namedStrategies[name].parts) === sorted(parts)) ??
    parts.join('+')
  );
}

export const strategyOf = cached((name: string): Strategy => {
  const baseline = allBaselines().find((model) => model.name === name);
  if (baseline) return { name, title: baseline.title, summary: baseline.summary, methods: [], baseline: true };
  const named = new Map(Object.entries(namedStrategies));
  const chosen = name
    .split('+')
    .flatMap((word) => named.get(word)?.parts ?? word)
    .map((part) => {
      const method = methods.find(part);
      if (method) return method;
      throw new InputError(
        `There is no strategy ${quoted(name)}. Choose from ${allNames().join(', ')}, or join some, as in dewc+er.`,
      );
    });
  for (const kind of KINDS) {
    const ofKind = chosen.filter((method) => method.kind === kind).map((method) => method.name);
    if (ofKind.length > 1)
      throw new InputError(
        `The strategy ${quoted(name)} must have one memory and one penalty at most, and merge and gate once. It has ${ofKind.join(' and ')}, each a ${kind}.`,
      );
  }
  chosen.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const title =
    named.get(name)?.title ?? chosen.map(({ title }, i) => (i === 0 ? title : inSentence(title))).join(' + ');
  const summary = chosen.map((method) => method.summary).join(' ') || 'Learns each task with no protection.';
  return { name, title, summary, methods: chosen, baseline: false };
});

/** Why a strategy cannot run in a lab, if it cannot: with these settings, or else with any. */
export function obstacle(name: string, lab: Lab, settings?: SettingValues): string | undefined {
  const { methods: own, baseline } = strategyOf(name);
  if (baseline && !lab.baselines?.().some((model) => model.name === name)) return "is another lab's baseline";
  const need = own.find(({ needs }) => needs && !lab.offers?.(settings).includes(needs))?.needs;
  return need && NEEDS[need];
}

export const canRunIn = (name: string, lab: Lab): boolean => !obstacle(name, lab);

export function checkStrategy(name: string, lab: Lab): void {
  const reason = obstacle(name, lab);
  if (reason) throw new InputError(`The strategy ${name} ${reason}, so it cannot run in the ${lab.name} lab.`);
}

export const strategyNames = (lab: Lab): string[] => allNames().filter((name) => canRunIn(name, lab));
