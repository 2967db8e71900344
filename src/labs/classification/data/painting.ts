// Painted points, as the text of a setting, so that a link or an experiment file carries them.
// A dab is its column and its row on a grid, a character each. A point separates colours, and a hyphen tasks.
import { InputError } from '../../../core/errors';
import type { Spot } from './strokes';

/** For each task and each of its two colours, the dabs, from 0 to 1 across and down. */
export type Painting = Spot[][][];

const GRID = 36;
/** A setting's text has 1,000 characters at most. */
export const MOST_DABS = 480;
export const MOST_PAINTED_TASKS = 8;

const TASK = /^([a-z\d]{2})+\.([a-z\d]{2})+$/;

const cellOf = (share: number): number => Math.min(GRID - 1, Math.max(0, Math.floor(share * GRID)));

/** The middle of the cell that a spot is in. */
export const snapped = (spot: Spot): Spot => spot.map((share) => (cellOf(share) + 0.5) / GRID) as Spot;

export function paintingToText(painting: Painting): string {
  const dabsToText = (dabs: Spot[]): string =>
    dabs.flatMap((dab) => dab.map((share) => cellOf(share).toString(GRID))).join('');
  return painting.map((colours) => colours.map(dabsToText).join('.')).join('-');
}

export function paintingFrom(text: string): Painting {
  const shareOf = (character: string): number => (parseInt(character, GRID) + 0.5) / GRID;
  const tasks = text.split('-');
  const faulty = tasks.findIndex((task) => !TASK.test(task));
  if (faulty >= 0)
    throw new InputError(`Task ${faulty + 1} of the painting is cut short, or lacks a colour. Paint it again.`);
  return tasks.map((task) =>
    task.split('.').map((dabs) => Array.from(dabs.matchAll(/(.)(.)/g), ([, x, y]): Spot => [shareOf(x), shareOf(y)])),
  );
}
