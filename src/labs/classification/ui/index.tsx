import { TextQuery } from '../../../ui/components/controls/TextQuery';
import type { LabViews } from '../../../ui/components/lab-views';
import type { LabelledDataset } from '../data/dataset';
import { AnswersPanel } from './AnswersPanel';
import { AskPanel } from './AskPanel';
import { ConfusionPanel } from './ConfusionPanel';
import { Demonstration } from './Demonstration';
import { HiddenPanel } from './HiddenPanel';
import { ImportancePanel } from './ImportancePanel';
import { LabelledSample } from './LabelledSample';
import { MemoryPanel } from './MemoryPanel';
import './classification.css';
import './drawing.css';
import './demonstration.css';

export default {
  meaningOf: () => 'Accuracy is the share of test examples that are answered rightly.',
  dataNote({ dataset, experiment }) {
    if (dataset) return '';
    return experiment.settings.source.includes('digits')
      ? 'Simulated data: digits that a program drew.'
      : 'Simulated data: points in a plane.';
  },
  metricSwitch: { accuracy: 'Accuracy' },
  picture: { title: 'What it answers', Panel: AnswersPanel },
  panels: { confusion: ConfusionPanel, memory: MemoryPanel, importance: ImportancePanel, hidden: HiddenPanel },
  Ask: AskPanel,
  querying: {
    Form: (props) =>
      (props.dataset as LabelledDataset | undefined)?.inputs.form === 'texts' && (
        <TextQuery {...props} label="A text" />
      ),
    files: "pictures, or a table with the data's columns",
  },
  lossColumns: ['What became of them', 'Examples'],
  Demonstration,
  invitation: {
    title: 'Handwriting',
    text: 'Draw a 3, and see what becomes of it as other digits are learned.',
    preset: 'digits',
  },
  fileHint: (
    <>
      <b>Classes</b> are a folder of pictures for each, IDX files, or a table with <code>label</code> and numbers or{' '}
      <code>text</code>.
    </>
  ),
  DatasetSample: ({ dataset }) => <LabelledSample dataset={dataset as LabelledDataset} />,
} satisfies Partial<LabViews>;
