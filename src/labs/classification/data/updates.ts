// Labelled examples that come after a model has been trained. Each update is one more task.
import { flatten, rowsOf } from '../../../clustering/vectors';
import { range, type Ids } from '../../../core/arrays';
import { checksum } from '../../../core/checksum';
import { InputError, quoted } from '../../../core/errors';
import { count } from '../../../core/text';
import { listed } from '../../../io/file-names';
import { labelledFacts, type Labelled, type LabelledDataset } from './dataset';
import { joinedPictures, pictureAt, type Pictures } from './pictures';
import { canonical } from './read/assemble';

export type Updated = Labelled & Pick<LabelledDataset, 'updates'>;

type Inputs = Labelled['inputs'];

function joinedInputs(all: Inputs[]): Inputs {
  const [first] = all;
  if (first.form === 'pictures') return joinedPictures(all as Pictures[]);
  if (first.form === 'texts') return { ...first, texts: (all as (typeof first)[]).flatMap(({ texts }) => texts) };
  return { ...first, values: flatten((all as (typeof first)[]).map(({ values }) => values)) };
}

/** Each example's inputs by themselves. */
function eachOf(inputs: Inputs): Inputs[] {
  if (inputs.form === 'pictures') return Array.from(range(inputs.starts.length - 1), (row) => pictureAt(inputs, row));
  if (inputs.form === 'texts') return inputs.texts.map((text) => ({ ...inputs, texts: [text] }));
  return rowsOf(inputs.values, inputs.columns.length).map((values) => ({ ...inputs, values }));
}

const keyOf = (one: Inputs): string =>
  one.form === 'pictures' ? checksum(one.runs) : String(one.form === 'texts' ? one.texts : one.values);

/** A dataset's own rows, and then those of each update. New classes follow the old. */
export function withUpdatedRows({ updates = [], ...own }: Updated): Labelled {
  if (updates.length === 0) return own;
  const classes = [...own.classes];
  const labels = updates.flatMap((update) => {
    const numbers = update.classes.map((name) => {
      const known = classes.findIndex((other) => canonical(other) === canonical(name));
      return known < 0 ? classes.push(name) - 1 : known;
    });
    return Array.from(update.labels, (label) => numbers[label]);
  });
  const inputs = joinedInputs([own, ...updates].map((each) => each.inputs));
  return { ...own, inputs, classes, labels: Uint16Array.from([...own.labels, ...labels]) };
}

function checkAlike(update: LabelledDataset, learned: LabelledDataset): void {
  const [now, before] = [update, learned].map(
    (each) =>
      labelledFacts(each).inputs +
      (each.inputs.form === 'numbers' ? ` (${listed(each.inputs.columns.map(quoted))})` : ''),
  );
  const [columns, earlier] = [update, learned].map(({ inputs }) => String('columns' in inputs && inputs.columns));
  if (now !== before || columns !== earlier)
    throw new InputError(`${update.name} has ${now}, and the model learned from ${before}.`);
}

/** Leaves out the examples that the model has met, or it might be tested on what it was trained on. */
export function asUpdateOf(learned: LabelledDataset, update: LabelledDataset): LabelledDataset {
  checkAlike(update, learned);
  const known = new Set(eachOf(withUpdatedRows(learned).inputs).map(keyOf));
  const examples = eachOf(update.inputs);
  const rows: Ids = range(examples.length).filter((row) => !known.has(keyOf(examples[row])));
  if (rows.length === 0) throw new InputError(`Every example in ${update.name} is in the model's data already.`);
  if (rows.length === examples.length) return update;
  const notice = `${update.name} overlaps the model's data: ${count(examples.length - rows.length, 'example')} that it has already will be left out.`;
  return {
    ...update,
    inputs: joinedInputs(Array.from(rows, (row) => examples[row])),
    labels: Uint16Array.from(rows, (row) => update.labels[row]),
    isTest: update.isTest && Uint8Array.from(rows, (row) => update.isTest?.[row] as number),
    tasks: undefined,
    notices: [...update.notices, notice],
  };
}
