import { sum } from '../../../core/arrays';
import { checksum } from '../../../core/checksum';
import { quoted } from '../../../core/errors';
import { count } from '../../../core/text';
import type { Dataset } from '../../../datasets/dataset';
import { listed } from '../../../io/file-names';
import type { Pictures } from './pictures';

export const ROLES = ['label', 'text', 'task'] as const;

export interface Numbers {
  form: 'numbers';
  columns: string[];
  /** [examples, columns] */
  values: Float32Array;
}

export interface Texts {
  form: 'texts';
  texts: string[];
}

/** Examples, each of one class. */
export interface Labelled {
  inputs: Pictures | Numbers | Texts;
  /** In their natural order. */
  classes: string[];
  labels: Uint16Array;
  /** If the data says which task each example is in. */
  tasks?: { names: string[]; of: Uint16Array };
  /** If the data sets its own test examples aside: 1 for each of those. */
  isTest?: Uint8Array;
}

export interface LabelledDataset extends Dataset, Labelled {
  updates?: LabelledDataset[];
}

export interface LabelledFacts {
  events: number;
  classes: number;
  form: Labelled['inputs']['form'];
  /** What one example is, in words. */
  inputs: string;
}

function inputsInWords(inputs: Labelled['inputs']): string {
  if (inputs.form === 'texts') return 'texts';
  if (inputs.form === 'numbers') return `rows of ${count(inputs.columns.length, 'number')}`;
  const { width, height, channels } = inputs.shape;
  return `${channels === 1 ? 'grey' : 'colour'} pictures of ${width} × ${height}`;
}

export const labelledFacts = ({ labels, classes, inputs }: Labelled): LabelledFacts => ({
  events: labels.length,
  classes: classes.length,
  form: inputs.form,
  inputs: inputsInWords(inputs),
});

export function whatIsLearned({ inputs, classes, labels, tasks, isTest }: Labelled): string {
  const columns = inputs.form === 'numbers' ? ` (${listed(inputs.columns.map(quoted))})` : '';
  return [
    `The model will learn to tell ${listed(classes.map(quoted))} apart, from ${labels.length.toLocaleString('en')} ${inputsInWords(inputs)}${columns}.`,
    isTest
      ? `The files set ${sum(isTest).toLocaleString('en')} of them aside for testing.`
      : 'A fifth of each class is for testing.',
    ...(tasks ? [`The tasks, in order, are ${listed(tasks.names.map(quoted))}.`] : []),
  ].join(' ');
}

const bytesOf = (array: ArrayBufferView = new Uint8Array()): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

export function checksumOf({ inputs, classes, labels, tasks, isTest }: Labelled): string {
  const [described, values] =
    inputs.form === 'pictures'
      ? [inputs.shape, inputs.runs]
      : inputs.form === 'numbers'
        ? [inputs.columns.length, inputs.values]
        : [inputs.texts, undefined];
  const head = JSON.stringify([described, classes, labels.length, tasks?.names, Boolean(isTest)]);
  return checksum(head, ...[labels, tasks?.of, isTest, values].map(bytesOf));
}
