import { InputError, quoted } from '../core/errors';
import { inSentence } from '../core/text';
import { KINDS, type Method } from './method';

export interface Strategy {
  name: string;
  title: string;
  /** In the order of their kinds. */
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

/** The combinations that have a name of their own. */
export const namedStrategies: Record<string, { title: string; parts: string[] }> = {
  ft: { title: 'Fine-tuning', parts: [] },
  full: { title: 'Decayed EWC + clustered replay', parts: ['dewc', 'cer'] },
  blend: { title: 'Blend', parts: ['distil', 'cer', 'merge'] },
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

/** A strategy is a named one, a method alone, or methods of different kinds joined by +. `otherNames` are for the refusal. */
export function composeStrategy(name: string, otherNames: string[] = []): Strategy {
  const namedAs = (word: string): (typeof namedStrategies)[string] | undefined =>
    Object.hasOwn(namedStrategies, word) ? namedStrategies[word] : undefined;
  const chosen = name
    .split('+')
    .flatMap((word) => namedAs(word)?.parts ?? word)
    .map((part) => {
      const method = methods.find((candidate) => candidate.name === part);
      if (method) return method;
      const known = [...Object.keys(namedStrategies), ...methods.map((other) => other.name), ...otherNames];
      throw new InputError(
        `There is no strategy ${quoted(name)}. Choose from ${known.join(', ')}, or join some, as in dewc+er.`,
      );
    });
  for (const kind of KINDS) {
    const rivals = chosen.filter((method) => method.kind === kind).map((method) => method.name);
    if (rivals.length > 1)
      throw new InputError(
        `The strategy ${quoted(name)} must have one memory and one penalty at most, and merge once. It has ${rivals.join(' and ')}, each a ${kind}.`,
      );
  }
  chosen.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const titles = chosen.map(({ title }, i) => (i === 0 ? title : inSentence(title)));
  return { name, title: namedAs(name)?.title ?? titles.join(' + '), methods: chosen };
}
