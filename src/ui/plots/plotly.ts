import type * as Plotly from 'plotly.js';

export interface Figure {
  data: Partial<Plotly.ScatterData>[];
  layout: Partial<Plotly.Layout>;
}

/** Plotly reads HTML in labels and hover text, and fills in %{…}. A user's text must stay text. */
export function escapeText(text: string): string {
  return text.replace(/[&<>%]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const FONT = { family: "'Inter Variable', system-ui, sans-serif", size: 11, color: '#566173' };

export const AXIS: Partial<Plotly.LayoutAxis> = { fixedrange: true, zeroline: false, gridcolor: '#e9edf2' };

const BASE: Partial<Plotly.Layout> = {
  font: FONT,
  showlegend: false,
  dragmode: false,
  hovermode: 'closest',
  paper_bgcolor: '#fff',
  plot_bgcolor: '#fff',
  hoverlabel: { bgcolor: '#1c2533', bordercolor: '#1c2533', font: { ...FONT, color: '#fff', size: 12 } },
};

export async function loadPlotly(): Promise<typeof Plotly> {
  return (await import('plotly.js/dist/plotly-basic.min.js')).default;
}

const waiting = new Map<HTMLElement, Figure>();
let drawing = false;

/** Plots are drawn one to a frame, each in its latest form, so that many changing at once never freeze the page. */
export async function draw(element: HTMLElement, figure: Figure): Promise<void> {
  waiting.set(element, figure);
  if (drawing) return;
  drawing = true;
  try {
    const plotly = await loadPlotly();
    for (const target of waiting.keys()) {
      await new Promise(requestAnimationFrame);
      const latest = waiting.get(target);
      const { clientWidth: width, clientHeight: height } = target;
      waiting.delete(target);
      if (!latest || width === 0 || height === 0) continue;
      await plotly.react(target, latest.data, { ...BASE, ...latest.layout, width, height }, { displayModeBar: false });
    }
  } finally {
    drawing = false;
  }
}

export async function erase(element: HTMLElement): Promise<void> {
  waiting.delete(element);
  (await loadPlotly()).purge(element);
}

export async function figureSvg({ data, layout }: Figure, title: string): Promise<string> {
  const margin = { l: 64, r: 24, t: 48, b: 52 };
  const titled = {
    ...BASE,
    ...layout,
    margin,
    font: { ...FONT, size: 13 },
    title: { text: escapeText(title), font: { size: 14 } },
  };
  const address = await (
    await loadPlotly()
  ).toImage({ data, layout: titled }, { format: 'svg', width: 820, height: 480 });
  return decodeURIComponent(address.slice(address.indexOf(',') + 1));
}
