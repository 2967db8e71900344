import type { Estimate } from './statistics';

/** Lines with bands, apart from how they are drawn: by Plotly in the page, as a plain SVG by the command. */
export interface Chart {
  title: string;
  xLabel: string;
  yLabel: string;
  /** The points of a line are evenly spaced, one at each of these. */
  ticks: string[];
  lines: { name: string; points: (Estimate | undefined)[] }[];
}

/** Okabe and Ito's palette, with their yellow darkened to show on white. */
const DISTINCT = ['#d55e00', '#0072b2', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#8a7a00', '#444c5c'];

export function distinctColour(index: number): string {
  return DISTINCT[index % DISTINCT.length];
}
