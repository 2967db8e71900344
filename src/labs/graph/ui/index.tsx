import type { LabViews } from '../../../ui/components/lab-views';
import type { GraphDataset } from '../data/graph';
import { AskPanel } from './AskPanel';
import { ProjectionPanel } from './ProjectionPanel';
import { QueryForm } from './QueryForm';
import { TimelinePlot } from './TimelinePlot';
import './graph.css';

export default {
  howToRead:
    'Read down a column to see what becomes of one period as later ones are learned, and click a cell for the facts that were lost.',
  meaningOf: (metric) =>
    metric.startsWith('hits')
      ? `Hits@${metric.slice(4)} is the share of true answers that rank ${metric.slice(4)} or better.`
      : 'MRR is the mean of 1 / (the rank of the true answer), so 1 is perfect.',
  dataNote({ dataset, experiment }) {
    if (!dataset) return 'Simulated data: invented actors, and news that moves to another region each month.';
    const top = Number(experiment.settings.topEntities[0]);
    const isPart = top > 0 && top < (dataset as GraphDataset).entityNames.length;
    const part = isPart ? `The ${top.toLocaleString('en')} busiest entities. ` : '';
    const { splitBy, tasks } = experiment.settings;
    const isOneTask = tasks.join() === '1' && !dataset.updates;
    if (splitBy.includes('periods'))
      return (
        part +
        (isOneTask
          ? 'Scored on the test period, both ways.'
          : 'The matrix shows forgetting. See Forecast scores for the future.')
      );
    return `${part}Split anew, so scores do not compare with forecasting leaderboards.`;
  },
  picture: { title: 'What the buffer kept', Panel: ProjectionPanel },
  Ask: AskPanel,
  querying: { Form: QueryForm, files: 'a table with the columns subject or object, relation, and perhaps time' },
  lossColumns: ['Fact', 'Times lost', 'Its rank now'],
  invitation: {
    title: 'World events',
    text: 'A research paper to try: learn who does what to whom, one month at a time.',
    preset: 'playground',
  },
  fileHint: (
    <>
      <b>A temporal graph</b> is a table with a subject, an object, a time and perhaps a relation, or raw ICEWS or
      GDELT.
    </>
  ),
  DatasetSample: ({ dataset, calendar }) => <TimelinePlot dataset={dataset as GraphDataset} calendar={calendar} />,
} satisfies Partial<LabViews>;
