// Makes one dataset of examples that came in any order, from pictures or from tables.
import { commonest, groupBy, tally } from '../../../../core/arrays';
import { InputError, quoted } from '../../../../core/errors';
import { checkLimit } from '../../../../core/limits';
import { count } from '../../../../core/text';
import { listed } from '../../../../io/file-names';
import type { Labelled } from '../dataset';
import type { Part } from './found';

export interface Example<Input> {
  input: Input;
  /** The same for equal inputs, and for no others. */
  key: string;
  label: string;
  task?: string;
  part: Part;
}

const MOST_CLASSES = 1000;

export const naturally = new Intl.Collator('en', { numeric: true }).compare;
const byCode = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** 1.0 is 1, and Cat is cat. */
export function canonical(name: string): string {
  const bare = name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
  return /^[+-]?\d{1,15}([.,]0{1,2})?$/.test(bare) ? String(parseInt(bare)) : bare;
}

/** The distinct names in their natural order or else as they come, and the place of each spelling among them. */
function namesIn(all: string[], keepsOrder = false): { names: string[]; placeOf: Map<string, number> } {
  const groups = groupBy(commonest(all.toSorted(byCode)), canonical).map((spellings) => ({
    spellings,
    key: canonical(spellings[0]),
  }));
  const met = [...new Set(all)].map(canonical);
  groups.sort((a, b) =>
    keepsOrder
      ? met.indexOf(a.key) - met.indexOf(b.key)
      : Number(a.key) - Number(b.key) || naturally(a.key, b.key) || byCode(a.key, b.key),
  );
  return {
    names: groups.map(({ key, spellings }) => (/^-?\d+$/.test(key) ? key : spellings[0].normalize())),
    placeOf: new Map(groups.flatMap(({ spellings }, place) => spellings.map((spelling) => [spelling, place]))),
  };
}

/** Refuses classes that could not be both learned and tested. An update may bring just one. */
export function checkClasses(
  { classes, labels, isTest }: Omit<Labelled, 'inputs'>,
  where: string,
  isUpdate = false,
): void {
  if (classes.length < 2 && !isUpdate)
    throw new InputError(
      `Every example in ${where} is of the class ${quoted(classes[0])}. There must be two classes at least.`,
    );
  const fewerThan = (least: number, among: Uint16Array): string[] => {
    const counts = tally(among);
    return classes.filter((_, label) => (counts.get(label) ?? 0) < least).map(quoted);
  };
  const subject = (names: string[]): string =>
    names.length > 1 ? `the classes ${listed(names)} each have` : `the class ${names[0]} has`;
  const single = fewerThan(2, labels);
  if (single.length > 0)
    throw new InputError(
      `In ${where}, ${subject(single)} only one distinct example. A class needs one to train on and one to test: add more, or remove it.`,
    );
  for (const [flag, part] of ['training', 'test'].entries()) {
    const lacking = isTest
      ? fewerThan(
          1,
          labels.filter((_, row) => isTest[row] === flag),
        )
      : [];
    if (lacking.length > 0) throw new InputError(`In ${where}, ${subject(lacking)} no ${part} example of its own.`);
  }
}

/** Repeats are dropped, or one might be tested on after its twin was trained on. The order comes from the contents alone. */
export function assemble<Input>(
  all: Example<Input>[],
  where: string,
  isUpdate: boolean,
): Omit<Labelled, 'inputs'> & { inputs: Input[]; duplicates: number; notices: string[] } {
  if (all.length === 0) throw new InputError(`There are no examples in ${where}.`);
  const classes = namesIn(all.map(({ label }) => label));
  if (classes.names.length > MOST_CLASSES)
    throw new InputError(
      `The labels in ${where} have ${count(classes.names.length, 'value')}, and the lab takes ${count(MOST_CLASSES, 'class', 'classes')} at most.`,
    );
  const parts = new Set(all.map(({ part }) => part));
  const tested = parts.size > 1 && (parts.has('test') ? 'test' : 'valid');
  const trainingFirst = all.toSorted((a, b) => Number(a.part === tested) - Number(b.part === tested));
  const given = trainingFirst.flatMap(({ task }) => task ?? []);
  // Names such as spring and summer have no order but the table's.
  const tasks = namesIn(
    given,
    given.some((name) => !/\d/.test(name)),
  );
  checkLimit('tasks', tasks.names.length, `The task column of ${where}`);

  const numbered = all.map((example) => ({
    ...example,
    label: classes.placeOf.get(example.label) as number,
    isTest: example.part === tested,
    task: tasks.placeOf.get(example.task ?? '') ?? 0,
  }));
  type Numbered = (typeof numbered)[number];
  const order = (a: Numbered, b: Numbered): number => a.task - b.task || a.label - b.label || byCode(a.key, b.key);
  const sorted = numbered.sort((a, b) => order(a, b) || Number(a.isTest) - Number(b.isTest));
  const kept = sorted.filter((example, i) => i === 0 || order(example, sorted[i - 1]) !== 0);

  const isTest = Uint8Array.from(kept, (example) => Number(example.isTest));
  const taskNames = tasks.names.map((name) => (/^\d+$/.test(name) ? `Task ${name}` : name));
  const labelled = {
    classes: classes.names,
    labels: Uint16Array.from(kept, ({ label }) => label),
    ...(taskNames.length > 0 && { tasks: { names: taskNames, of: Uint16Array.from(kept, ({ task }) => task) } }),
    ...(tested && { isTest }),
  };
  checkClasses(labelled, where, isUpdate);
  const merged = classes.placeOf.size - classes.names.length;
  const notices =
    merged > 0
      ? [`Labels that differ only in case, spacing or a final .0 are one class (${count(merged, 'spelling')}).`]
      : [];
  if (parts.size === 3)
    notices.push('The validation examples join the training ones, of which the lab holds out its own.');
  return { ...labelled, inputs: kept.map(({ input }) => input), duplicates: all.length - kept.length, notices };
}
