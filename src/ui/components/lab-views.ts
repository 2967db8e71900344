import type { JSX, ReactNode } from 'react';
import type { Query } from '../../core/prediction';
import type { Dataset } from '../../datasets/dataset';
import type { RunSpec } from '../../experiment/runs';
import type { Calendar } from '../../io/calendar';
import type { Setup } from '../state/state';
import type { AskProps, PanelProps } from './panels/ProbeCard';

export interface QueryProps {
  spec: RunSpec;
  dataset?: Dataset;
  onQuery: (query: Query) => void;
}

/** The parts of the page that are a lab's own. Its ui/index.tsx exports those that it has as its default. */
export interface LabViews {
  howToRead: string;
  meaningOf(metric: string): string;
  dataNote(setup: Setup): string;
  /** Short names for metrics that are few enough to be all in view. */
  metricSwitch?: Record<string, string>;
  /** The side panel that the Lab opens with. */
  picture?: { title: string; Panel(props: PanelProps): JSX.Element };
  /** Its other side panels, by the names in its `Lab`'s `panels`. */
  panels?: Record<string, (props: PanelProps) => JSX.Element>;
  /** The panel below it, which puts a question to the model. */
  Ask?(props: AskProps): JSX.Element;
  /** In the dialog that uses a trained model: what writes a query, and what files of queries hold. */
  querying?: { Form?(props: QueryProps): ReactNode; files: string };
  /** For a lab with the probe `losses`, its table's headings: the example, how often, and its value now. */
  lossColumns?: string[];
  /** A button that fixes an experiment that cannot be run. */
  Remedy?(props: { setup: Setup }): ReactNode;
  /** On the first screen: what trains there, and the lab's card, in words that a newcomer knows. */
  Demonstration?(): JSX.Element;
  invitation?: { title: string; text: string; preset: string };
  /** On the Data page: what the lab's files look like, and a look at a dataset. */
  fileHint?: ReactNode;
  DatasetSample?(props: { dataset: Dataset; calendar: Calendar }): JSX.Element;
  /** What files may be added to a dataset, if any, and the message for files that can only be added. */
  adding?: { invitation: string; withoutEvents: string };
}

export const PLAIN_VIEWS: LabViews = {
  howToRead: 'Read down a column to see what becomes of one task as later ones are learned.',
  meaningOf: () => '',
  dataNote: ({ dataset }) => (dataset ? '' : 'Simulated data.'),
};
