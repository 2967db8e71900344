import { limitOf } from '../core/limits';
import type { Settings, ValuesOf } from '../core/settings';
import { timeInWords, type GraphDataset } from './graph';

export const windowSettings = {
  tasks: {
    label: 'Tasks',
    help: 'How many time windows are learned, one after another.',
    default: 6,
    min: 1,
    max: limitOf('tasks'),
    whole: true,
  },
} satisfies Settings;

/** A way of cutting time up. Windows are numbered from 0. */
export interface Windows {
  of(time: number): number;
  /** `first` and `last` are the times of the window's own events. */
  name(window: number, first: number, last: number): string;
}

export function windowsFor(
  dataset: GraphDataset,
  first: number,
  last: number,
  { tasks }: ValuesOf<typeof windowSettings>,
): Windows {
  const { clock, windowNames } = dataset;
  const day = (time: number): string => String(timeInWords(time, clock)).slice(0, 10);
  return {
    of: (time) => Math.floor(((time - first) * tasks) / (last - first + 1)),
    name: (window, from, to) =>
      windowNames?.[window] ?? (clock === 'steps' ? `Period ${window + 1}` : `${day(from)} to ${day(to)}`),
  };
}
