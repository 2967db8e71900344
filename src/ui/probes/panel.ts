import type { ReactNode } from 'react';
import type { Dataset } from '../../data/dataset';
import type { RunRecord } from '../../experiment/record';
import type { Entry } from '../lab/entries';

/** What every probe's panel is given. The Lab heads it with a choice of panels, and a lesson with a title. */
export interface PanelProps {
  heading: ReactNode;
  entries: Entry[];
  dataset?: Dataset;
}

const lacksWeights = ({ tasksDone, snapshots }: RunRecord): boolean => tasksDone > snapshots.length;

/** Says so if any of some results has learned a task whose weights were not kept. */
export const missingWeights = (entries: Entry[]): string | undefined =>
  entries.some(({ series }) => lacksWeights(series[0])) ? NO_SNAPSHOTS : undefined;

export const NO_SNAPSHOTS =
  'The weights after each task are not at hand. Run again brings them back, unless they are too large to keep.';
