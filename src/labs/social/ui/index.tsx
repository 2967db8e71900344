import type { ReactNode } from 'react';
import { TextQuery } from '../../../ui/components/controls/TextQuery';
import type { LabViews } from '../../../ui/components/lab-views';
import { store } from '../../../ui/state';
import { editLab } from '../../../ui/state/changes';
import type { Setup } from '../../../ui/state/state';
import type { SocialDataset } from '../data/dataset';
import { DriftPanel } from './DriftPanel';
import { GuessPanel } from './GuessPanel';
import { SocialSample } from './SocialSample';
import './social.css';

/** EventGRU needs no download, and little memory. */
function Remedy({ setup }: { setup: Setup }): ReactNode {
  if (setup.experiment.settings.encoder.includes('gru')) return null;
  return (
    <button
      className="primary"
      onClick={() => store.open(editLab({ settings: { encoder: 'gru', pooling: 'attentive' } }))}
    >
      Use EventGRU
    </button>
  );
}

export default {
  meaningOf: () => 'An event is right if its true answer is the nearest of four, so chance is 0.25.',
  dataNote({ dataset }) {
    if (!dataset) return 'Simulated data: invented deeds, where who acts decides why. Chance is 0.25.';
    return (dataset as SocialDataset).hasRoles
      ? 'Chance is 0.25.'
      : 'Chance is 0.25. This data has no roles: their effect shows on the simulated society, or with a role column.';
  },
  metricSwitch: { intent_accuracy: 'Intents', reaction_accuracy: 'Reactions' },
  picture: { title: 'Drift', Panel: DriftPanel },
  Ask: GuessPanel,
  querying: {
    Form: (props) => <TextQuery {...props} label="An event, such as PersonX bakes a cake" />,
    files: 'a table with the column event',
  },
  lossColumns: ['Event, and its true answers'],
  Remedy,
  invitation: {
    title: 'Why people act',
    text: 'A research paper to try: learn motives and feelings from sentences, one topic at a time.',
    preset: 'social-playground',
  },
  fileHint: (
    <>
      <b>Social events</b> are a table with <code>event</code>, and <code>intent</code> or <code>reaction</code>.
    </>
  ),
  DatasetSample: ({ dataset }) => <SocialSample dataset={dataset as SocialDataset} />,
  adding: {
    invitation: 'Copy it with another domain, paraphrases or a test set:',
    withoutEvents:
      'These are paraphrases or test sets. Open a dataset of social events on the Data tab, and add them to it.',
  },
} satisfies Partial<LabViews>;
