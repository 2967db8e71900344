import { appearance } from '../../services/appearance';

type Rgb = number[];
/** On a dark page, what is low is dark. */
type Stops = Record<'light' | 'dark', Rgb[]>;

/** One hue, from light to dark, and orange against blue: both read the same with any colour vision. */
// oxfmt-ignore
const BLUES: Stops = {
  light: [[244, 248, 252], [190, 217, 238], [104, 168, 212], [41, 111, 179], [12, 58, 120]],
  dark: [[30, 40, 55], [32, 70, 112], [44, 112, 174], [110, 175, 226], [200, 228, 249]],
};
// oxfmt-ignore
const ORANGE_TO_BLUE: Stops = {
  light: [[166, 70, 8], [245, 170, 96], [246, 246, 244], [140, 188, 222], [24, 86, 158]],
  dark: [[250, 176, 104], [160, 82, 24], [40, 47, 59], [40, 100, 160], [140, 198, 242]],
};

export const GREY = 'var(--grey)';

export const seriesColour = (index: number): string => `var(--series-${index % 8})`;

/** Black or white, whichever stands out more by WCAG's measure. */
function textColourOn(colour: Rgb): string {
  const [red, green, blue] = colour.map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? '#000' : '#fff';
}

export interface Scale {
  low: number;
  high: number;
  gradient: string;
  /** A cell's fill, with a text colour that can be read on it. */
  paint(value: number, theme?: keyof Stops): { background: string; color: string };
}

const themeNow = (): keyof Stops => (appearance().isDark ? 'dark' : 'light');

function scaleOver(both: Stops, low: number, high: number): Scale {
  const css = (colour: Rgb): string => `rgb(${colour.map(Math.round).join()})`;
  return {
    low,
    high,
    gradient: `linear-gradient(to right, ${both[themeNow()].map(css).join()})`,
    paint(value, theme = themeNow()) {
      const stops = both[theme];
      const place = Math.min(1, Math.max(0, (value - low) / (high - low || 1))) * (stops.length - 1);
      const below = Math.min(Math.floor(place), stops.length - 2);
      const colour = stops[below].map((channel, i) => channel + (place - below) * (stops[below + 1][i] - channel));
      return { background: css(colour), color: textColourOn(colour) };
    },
  };
}

/** The ends are rounded outwards to `step`, so that the scale seldom moves while values come in. */
export function scoreScale(values: number[], step = 0.1): Scale {
  if (values.length === 0) return scaleOver(BLUES, 0, 1);
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  return scaleOver(BLUES, Math.floor(low / step) * step, Math.ceil(high / step) * step);
}

export function changeScale(values: number[]): Scale {
  const reach = Math.ceil(10 * values.reduce((most, value) => Math.max(most, Math.abs(value)), 0.01)) / 10;
  return scaleOver(ORANGE_TO_BLUE, -reach, reach);
}
