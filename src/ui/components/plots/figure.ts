import type * as Plotly from 'plotly.js';

export type Trace = Partial<Plotly.ScatterData>;

/** A plot's numbers, for those who cannot see it. */
export interface FigureTable {
  columns: string[];
  rows: (string | number)[][];
}

/** Colours may be the theme's, as var(--ink). */
export interface Figure {
  data: Trace[];
  layout: Partial<Plotly.Layout>;
  table(): FigureTable;
  /** What a saved copy has instead, since it is seen without the page around it. */
  saved?: Pick<Figure, 'data' | 'layout'>;
}

/** Plotly reads HTML in labels and hover text, and fills in %{…}. A user's text must stay text. */
export function escapeText(text: string): string {
  return text.replace(/[&<>%]|(?<=var)\(/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const LEGEND_ABOVE: Partial<Plotly.Legend> = { orientation: 'h', x: 0, y: 1, yanchor: 'bottom' };

/** An axis with a name at each of 0, 1, 2 and so on. */
export const categoryAxis = (names: string[], padding = 0.5): Partial<Plotly.LayoutAxis> => ({
  range: [-padding, names.length - 1 + padding],
  tickvals: [...names.keys()],
  ticktext: names.map(escapeText),
});

export interface EventDot {
  at: number[];
  text: string;
  colour: string;
  size: number;
  isKept: boolean;
}

/** Events as dots. Those that the memory kept are ringed, and drawn on top. */
export const eventTraces = (all: EventDot[]): Trace[] =>
  [false, true].map((isKept) => {
    const dots = all.filter((dot) => dot.isKept === isKept);
    return {
      x: dots.map(({ at }) => at[0]),
      y: dots.map(({ at }) => at[1]),
      text: dots.map(({ text }) => text),
      hoverinfo: 'text',
      mode: 'markers',
      marker: {
        size: dots.map(({ size }) => size),
        color: dots.map(({ colour }) => colour),
        opacity: isKept ? 1 : 0.6,
        line: { color: 'var(--ink)', width: isKept ? 1.3 : 0 },
      },
    };
  });

export const withoutAxes = (range?: number[]): Figure['layout'] => ({
  margin: { l: 0, r: 0, t: 0, b: 0 },
  xaxis: { visible: false, range },
  yaxis: { visible: false, range },
});
