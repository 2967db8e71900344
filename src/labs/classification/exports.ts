import type { Lab } from '../../experiment/lab';
import { exampleRows } from '../../results/tables';
import type { LabelledDataset } from './data/dataset';
import type { ClassProblem } from './problem';

export const classExports: Lab<LabelledDataset, ClassProblem>['exports'] = {
  splits: ({ stream, data, answers }) => ({
    fields: ['id', 'task', 'part', 'row', 'label', 'output'],
    rows: exampleRows(stream.tasks, (id) => [
      stream.rowOf(id),
      data.classes[data.labels[stream.rowOf(id)]],
      answers.outputOf(id),
    ]),
  }),
};
