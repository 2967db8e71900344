import { InputError, quoted } from '../core/errors';
import { inSentence } from '../core/text';
import type { Method } from './method';

export interface Strategy {
  name: string;
  title: string;
  /** Penalties first, which is the order in which they steer. */
  methods: Method[];
}

/** A file in either folder joins the lab by exporting a method, or a list of them, as its default. */
const files = import.meta.glob<{ default?: Method | Method[] }>(['./memory/*.ts', './safeguards/*.ts'], {
  eager: true,
});

const PAPER_ORDER = ['er', 'cer', 'ewc', 'dewc', 'emr', 'a-emr', 'dr-emr', 'upp'];
const place = ({ name }: Method): number =>
  PAPER_ORDER.includes(name) ? PAPER_ORDER.indexOf(name) : PAPER_ORDER.length;

export const methods: Method[] = Object.values(files)
  .flatMap((file) => file.default ?? [])
  .sort((a, b) => place(a) - place(b));

/** The pairs that have a name of their own. */
export const namedStrategies: Record<string, { title: string; parts: string[] }> = {
  ft: { title: 'Fine-tuning', parts: [] },
  full: { title: 'Decayed EWC + clustered replay', parts: ['dewc', 'cer'] },
  tie: { title: 'TIE', parts: ['l2', 'patterns'] },
};

/** The name of the strategy made of these methods. */
export function strategyName(parts: string[]): string {
  const sorted = (names: string[]): string => names.toSorted().join();
  return (
    Object.keys(namedStrategies).find((name) => sorted(namedStrategies[name].parts) === sorted(parts)) ??
    parts.join('+')
  );
}

/** A strategy is a named pair, a method alone, or a penalty and a memory joined by +. `otherNames` are for the refusal. */
export function composeStrategy(name: string, otherNames: string[] = []): Strategy {
  const named = Object.hasOwn(namedStrategies, name) ? namedStrategies[name] : undefined;
  const chosen = (named?.parts ?? name.split('+')).map((part) => {
    const method = methods.find((candidate) => candidate.name === part);
    if (method) return method;
    const known = [...Object.keys(namedStrategies), ...methods.map((other) => other.name), ...otherNames];
    throw new InputError(
      `There is no strategy ${quoted(name)}. Choose from ${known.join(', ')}, or a pair such as dewc+er.`,
    );
  });
  if (new Set(chosen.map((method) => method.kind)).size < chosen.length) {
    throw new InputError(`The strategy ${quoted(name)} must have one memory and one penalty at most.`);
  }
  chosen.sort((a, b) => Number(a.kind === 'memory') - Number(b.kind === 'memory'));
  const titles = chosen.map(({ title }, i) => (i === 0 ? title : inSentence(title)));
  return { name, title: named?.title ?? titles.join(' + '), methods: chosen };
}
