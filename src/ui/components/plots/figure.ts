import type * as Plotly from 'plotly.js';

/** What a plot shows, for those who cannot see it. */
export interface Table {
  columns: string[];
  rows: (string | number)[][];
}

/** Colours may be the theme's, as var(--ink). */
export interface Figure {
  data: Partial<Plotly.ScatterData>[];
  layout: Partial<Plotly.Layout>;
  table(): Table;
  /** What a saved copy has instead, since it is seen without the page around it. */
  saved?: Pick<Figure, 'data' | 'layout'>;
}

/** Plotly reads HTML in labels and hover text, and fills in %{…}. A user's text must stay text. */
export function escapeText(text: string): string {
  return text.replace(/[&<>%]|(?<=var)\(/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const AXIS: Partial<Plotly.LayoutAxis> = { fixedrange: true, zeroline: false, gridcolor: 'var(--well)' };
