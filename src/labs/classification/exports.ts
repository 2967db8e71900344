import { range } from '../../core/arrays';
import type { Lab } from '../../experiment/lab';
import { exampleRows } from '../../results/tables';
import type { LabelledDataset } from './data/dataset';
import type { ClassProblem } from './problem';

/** Permuting the inputs' own places shows where each comes from. */
const permutationsOf = ({ stream, vectors }: ClassProblem): number[][] =>
  stream.tasks.map((_, task) => [...vectors.inTask(Float32Array.from(range(vectors.width)), task)]);

export const classExports: Lab<LabelledDataset, ClassProblem>['exports'] = {
  splits: ({ stream, data, answers }) => ({
    fields: ['id', 'task', 'part', 'row', 'label', 'output'],
    rows: exampleRows(stream.tasks, (id) => [
      stream.rowOf(id),
      data.classes[data.labels[stream.rowOf(id)]],
      answers.outputOf(id),
    ]),
  }),

  modelMetadata(problem) {
    const { data, answers, vectors, scaling, isPermuted } = problem;
    return {
      classes: data.classes,
      outputs: answers.names,
      inputs: {
        form: data.inputs.form,
        ...(data.inputs.form === 'numbers' && { columns: data.inputs.columns }),
        ...vectors.shape,
        ...scaling,
        ...(isPermuted && { permutations: permutationsOf(problem) }),
      },
    };
  },
};
