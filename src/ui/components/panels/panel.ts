import type { ReactNode } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import type { Lab } from '../../../experiment/lab';
import type { RunRecord } from '../../../results/record';
import type { ShownResult } from '../shown-results';

/** What every probe's panel is given. The Lab heads it with a choice of panels, and a lesson with a title. */
export interface PanelProps {
  heading: ReactNode;
  lab: Lab;
  entries: ShownResult[];
  dataset?: Dataset;
}

const lacksWeights = ({ tasksDone, snapshots }: RunRecord): boolean => tasksDone > snapshots.length;

/** Says so if any of some results has learned a task whose weights were not kept. */
export const missingWeights = (entries: ShownResult[]): string | undefined =>
  entries.some(({ series }) => lacksWeights(series[0])) ? NO_SNAPSHOTS : undefined;

export const NO_SNAPSHOTS =
  'The weights after each task are not at hand. Run again brings them back, unless they are too large to keep.';

export interface AskProps extends Omit<PanelProps, 'heading'> {
  /** With room, the top answers are in view, and not behind a button. */
  isRoomy?: boolean;
}
