import type * as Plotly from 'plotly.js';
import { magnification } from '../../services/appearance';
import { escapeText, type Figure } from './figure';

const FONT = { family: "'Inter Variable', system-ui, sans-serif", size: 11, color: 'var(--muted)' };

const AXIS = { fixedrange: true, showgrid: true, zeroline: false, gridcolor: 'var(--well)', title: { standoff: 4 } };

const BASE: Partial<Plotly.Layout> = {
  template: { layout: { xaxis: AXIS, yaxis: AXIS } },
  font: FONT,
  showlegend: false,
  dragmode: false,
  hovermode: 'closest',
  paper_bgcolor: 'var(--card)',
  plot_bgcolor: 'var(--card)',
  hoverlabel: { bgcolor: 'var(--ink)', bordercolor: 'var(--ink)', font: { ...FONT, color: 'var(--card)', size: 12 } },
};

const LENGTHS = new Set(['size', 'width', 'standoff', 'l', 'r', 't', 'b']);

/** Plotly knows nothing of CSS, so it is given a copy with the colours of an element and with its lengths magnified. */
function styled({ data, layout }: Omit<Figure, 'table'>, element: Element, factor: number): Omit<Figure, 'table'> {
  const style = getComputedStyle(element);
  const replace = (key: string, value: unknown): unknown => {
    if (typeof value === 'string')
      return value.replace(/var\((--[\w-]+)\)/g, (_, name: string) => style.getPropertyValue(name));
    if (!LENGTHS.has(key)) return value;
    return Array.isArray(value) ? value.map((length: number) => factor * length) : factor * Number(value);
  };
  return JSON.parse(JSON.stringify({ data, layout: { ...BASE, ...layout } }, replace)) as Figure;
}

async function loadPlotly(): Promise<typeof Plotly> {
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
      const { data, layout } = styled(latest, target, magnification());
      await plotly.react(target, data, { ...layout, width, height }, { displayModeBar: false });
    }
  } finally {
    drawing = false;
  }
}

export async function erase(element: HTMLElement): Promise<void> {
  waiting.delete(element);
  (await loadPlotly()).purge(element);
}

const SAVED = { width: 820, height: 480, widthOfALetter: 7.5 };

export async function figureSvg(figure: Figure, title: string): Promise<string> {
  const { data } = figure.saved ?? figure;
  const layout = { ...figure.layout, ...figure.saved?.layout };
  // Plotly clips a legend to its text as the page's font measures it, and a reader of the file may have a wider one.
  const longest = layout.showlegend ? Math.max(0, ...data.map(({ name = '' }) => name.length)) : 0;
  const room = Math.ceil(longest * SAVED.widthOfALetter) + (longest > 0 ? 60 : 0);
  const titled: Figure['layout'] = {
    ...layout,
    margin: { l: 64, r: 24 + room, t: 48, b: 52 },
    font: { ...FONT, family: 'Arial, Helvetica, sans-serif', size: 13 },
    legend: { orientation: 'v', x: 1.02, y: 1, yanchor: 'top', font: { size: 12 } },
    title: { text: escapeText(title), font: { size: 14 } },
  };
  const paper = document.body.appendChild(document.createElement('div'));
  paper.dataset.theme = 'light';
  const light = styled({ data, layout: titled }, paper, 1);
  paper.remove();
  const plotly = await loadPlotly();
  const address = await plotly.toImage(light, { format: 'svg', width: SAVED.width + room, height: SAVED.height });
  return decodeURIComponent(address.slice(address.indexOf(',') + 1)).replace(/ clip-path="url\(#legend[^"]*"/g, '');
}
