import type { ReactNode } from 'react';
import type { Dataset } from '../../data/dataset';
import type { Entry } from '../lab/entries';

/** What every probe's panel is given. The Lab heads it with a choice of panels, and a lesson with a title. */
export interface PanelProps {
  heading: ReactNode;
  entries: Entry[];
  dataset?: Dataset;
}

export const NO_SNAPSHOTS =
  'The weights after each task are not at hand. Run again brings them back, unless they are too large to keep.';
