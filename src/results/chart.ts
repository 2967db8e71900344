import type { Estimate } from './statistics';

/** Lines with bands, apart from how they are drawn: by Plotly in the page, as a plain SVG by the command. */
export interface Chart {
  title: string;
  xLabel: string;
  yLabel: string;
  /** The points of a line are evenly spaced, one at each of these. */
  ticks: string[];
  /** For amounts, whose ratios matter. */
  fromZero?: boolean;
  /** The ticks have no order, so the points are not joined. */
  isUnordered?: boolean;
  lines: { name: string; points: (Estimate | undefined)[] }[];
}

/** A chart whose points may lie anywhere in a `span` of x. */
export interface Plot extends Omit<Chart, 'ticks' | 'lines'> {
  span: [number, number];
  ticks: { at: number; label: string }[];
  lines: { name: string; points: (Estimate & { at: number })[] }[];
}

/** Okabe and Ito's palette, with their yellow darkened to show on white. */
const DISTINCT = ['#d55e00', '#0072b2', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#8a7a00', '#444c5c'];

export function distinctColour(index: number): string {
  return DISTINCT[index % DISTINCT.length];
}

/** The range of the y axis. With few seeds a band can be far wider than the lines, and is then cut off. */
export function rangeOf({ lines }: Pick<Chart, 'lines'>): [number, number] {
  const points = lines.flatMap((line) => line.points.filter((point) => point !== undefined));
  if (points.length === 0) return [0, 1];
  // A curve that is scored at every step may have too many points to pass as arguments.
  const low = points.reduce((least, { mean }) => Math.min(least, mean), Infinity);
  const high = points.reduce((most, { mean }) => Math.max(most, mean), -Infinity);
  const widest = points.reduce((most, { margin = 0 }) => Math.max(most, margin), 0);
  const room = Math.max(0.002, (high - low) / 15, Math.min(widest, Math.max(0.02, (high - low) / 3)));
  return [low - room, high + room];
}
