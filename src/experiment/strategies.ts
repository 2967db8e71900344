// A strategy is what a run is asked to do against forgetting: no method, one, several joined by +, or a baseline.
import { InputError, quoted } from '../core/errors';
import { cached } from '../core/registry';
import type { SettingValues } from '../core/settings';
import { inSentence } from '../core/text';
import { methods, namedStrategies, type KnownMethod } from '../methods';
import { KINDS, NEEDS } from '../training/method';
import type { Baseline, Lab } from './lab';
import { labOf, labs } from './labs';
import type { Owner } from './plugins/plugin';

export interface Strategy {
  name: string;
  title: string;
  summary: string;
  /** In the order of their kinds. */
  methods: KnownMethod[];
  /** Whether it is an untrained model that takes the place of the lab's own. */
  baseline: boolean;
}

export const methodsOf = ({ pluginMethods = [] }: Lab): KnownMethod[] => [...methods.all, ...pluginMethods];

/** Those of every lab. `own` stands in for the lab of its name, since it may have plug-ins. */
export const allBaselines = (own?: Lab): Baseline[] =>
  labs.all.flatMap((lab) => (lab.name === own?.name ? own : lab).baselines?.() ?? []);

const allNames = (lab: Lab): string[] => [
  ...Object.keys(namedStrategies),
  ...[...methodsOf(lab), ...allBaselines(lab)].map(({ name }) => name),
];

/** The name of the strategy made of these methods. */
export function strategyName(parts: string[]): string {
  const sorted = (names: string[]): string => names.toSorted().join();
  return (
    Object.keys(namedStrategies).find((name) => sorted(namedStrategies[name].parts) === sorted(parts)) ??
    parts.join('+')
  );
}

function compose(name: string, lab: Lab): Strategy {
  const baseline = allBaselines(lab).find((model) => model.name === name);
  if (baseline) return { name, title: baseline.title, summary: baseline.summary, methods: [], baseline: true };
  const named = new Map(Object.entries(namedStrategies));
  const chosen = name
    .split('+')
    .flatMap((word) => named.get(word)?.parts ?? word)
    .map((part) => {
      const method = methodsOf(lab).find((each) => each.name === part);
      if (method) return method;
      throw new InputError(
        `There is no strategy ${quoted(name)}. Choose from ${allNames(lab).join(', ')}, or join some, as in dewc+er.`,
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
}

const strategiesIn = cached((lab: Lab) => cached((name: string) => compose(name, lab)));

/** Without a lab, it must be a built-in one. */
export const strategyOf = (name: string, lab = labOf({})): Strategy => strategiesIn(lab)(name);

export const isKnown = (name: string, lab: Lab): boolean =>
  name.split('+').every((part) => allNames(lab).includes(part));

export const strategyOfRun = (run: Owner & { strategy: string }): Strategy => strategyOf(run.strategy, labOf(run));

/** Why a strategy cannot run in a lab, if it cannot: with these settings, or else with any. */
export function obstacle(name: string, lab: Lab, settings?: SettingValues): string | undefined {
  const { methods: own, baseline } = strategyOf(name, lab);
  if (baseline && !lab.baselines?.().some((model) => model.name === name)) return "is another lab's baseline";
  const need = own.find(({ needs }) => needs && !lab.offers?.(settings).includes(needs))?.needs;
  return need && NEEDS[need];
}

export const canRunIn = (name: string, lab: Lab): boolean => !obstacle(name, lab);

export function checkStrategy(name: string, lab: Lab): void {
  const reason = obstacle(name, lab);
  if (reason) throw new InputError(`The strategy ${name} ${reason}, so it cannot run in the ${lab.name} lab.`);
}

export const strategyNames = (lab: Lab): string[] => allNames(lab).filter((name) => canRunIn(name, lab));
