type Rgb = number[];

/** One hue, from light to dark, and orange against blue: both read the same with any colour vision. */
const BLUES: Rgb[] = [
  [244, 248, 252],
  [190, 217, 238],
  [104, 168, 212],
  [41, 111, 179],
  [12, 58, 120],
];
const ORANGE_TO_BLUE: Rgb[] = [
  [166, 70, 8],
  [245, 170, 96],
  [246, 246, 244],
  [140, 188, 222],
  [24, 86, 158],
];

export const GREY = '#b9c0cb';

export interface Scale {
  low: number;
  high: number;
  gradient: string;
  /** A cell's fill, with an ink that can be read on it. */
  paint(value: number): { background: string; color: string };
}

function scaleOver(stops: Rgb[], low: number, high: number): Scale {
  const css = (colour: Rgb): string => `rgb(${colour.map(Math.round).join()})`;
  return {
    low,
    high,
    gradient: `linear-gradient(to right, ${stops.map(css).join()})`,
    paint(value) {
      const place = Math.min(1, Math.max(0, (value - low) / (high - low || 1))) * (stops.length - 1);
      const below = Math.min(Math.floor(place), stops.length - 2);
      const [red, green, blue] = stops[below].map(
        (channel, i) => channel + (place - below) * (stops[below + 1][i] - channel),
      );
      return {
        background: css([red, green, blue]),
        color: 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? '#14202f' : '#fff',
      };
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
