import type { JSX } from 'react';
import type { LabName } from '../../labs/lab';
import { AskPanel } from '../probes/AskPanel';
import { DriftPanel } from '../probes/DriftPanel';
import type { PanelProps } from '../probes/panel';
import { GuessPanel } from '../probes/GuessPanel';
import { ProjectionPanel } from '../probes/ProjectionPanel';
import type { Chosen } from '../state/state';

/** The parts of the results that are a lab's own. */
interface Face {
  howToRead: string;
  meaningOf(metric: string): string;
  dataNote(chosen: Chosen): string;
  /** Short names for metrics that are few enough to be all in view. */
  metricSwitch?: Record<string, string>;
  pictureTitle: string;
  Picture(props: PanelProps): JSX.Element;
  Ask(props: Omit<PanelProps, 'heading'> & { isRoomy?: boolean }): JSX.Element;
}

export const faces: Record<LabName, Face> = {
  'temporal-graph': {
    howToRead:
      'Read down a column to see what becomes of one period as later ones are learned, and click a cell for the facts that were lost.',
    meaningOf: (metric) =>
      metric.startsWith('hits')
        ? `Hits@${metric.slice(4)} is the share of true answers that rank ${metric.slice(4)} or better.`
        : 'MRR is the mean of 1 / (the rank of the true answer), so 1 is perfect.',
    dataNote({ dataset, experiment }) {
      if (dataset?.kind !== 'temporal-graph')
        return 'Simulated data: invented actors, and news that moves to another region each month.';
      const top = Number(experiment.settings.topEntities[0]);
      const part =
        top > 0 && top < dataset.entityNames.length ? `The ${top.toLocaleString('en')} busiest entities. ` : '';
      return `${part}Split anew, so scores do not compare with forecasting leaderboards.`;
    },
    pictureTitle: 'What the buffer kept',
    Picture: ProjectionPanel,
    Ask: AskPanel,
  },
  'social-events': {
    howToRead: 'Read down a column to see what becomes of one task as later ones are learned.',
    meaningOf: () => 'An event is right if its true answer is the nearest of four, so chance is 0.25.',
    dataNote({ dataset }) {
      if (dataset?.kind !== 'social-events')
        return 'Simulated data: invented deeds, where who acts decides why. Chance is 0.25.';
      return dataset.hasRoles
        ? 'Chance is 0.25.'
        : 'Chance is 0.25. This data has no roles: their effect shows on the simulated society, or with a role column.';
    },
    metricSwitch: { intent_accuracy: 'Intents', reaction_accuracy: 'Reactions' },
    pictureTitle: 'Drift',
    Picture: DriftPanel,
    Ask: GuessPanel,
  },
};
