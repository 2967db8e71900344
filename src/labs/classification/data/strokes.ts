// Turns a pen's strokes into a small picture, framed as MNIST's digits are. The drawn digits and the pad both use it.
import type { Shape } from './pictures';

export type Spot = [x: number, y: number];
export type Stroke = Spot[];

/** MNIST fits a digit into 20 of its 28 pixels, and puts its centre of mass in the middle. */
const SHARE_FILLED = 20 / 28;
/** Of the picture's side. */
export const USUAL_PEN = 0.1;

/** A stroke of one spot is a dot. */
const segmentsOf = (strokes: Stroke[]): [Spot, Spot][] =>
  strokes.flatMap((spots) => spots.map((spot, i): [Spot, Spot] => [spots[Math.max(0, i - 1)], spot]));

function framed(strokes: Stroke[], { width, height }: Shape, pen: number): [Spot, Spot][] {
  const [segments, spots] = [segmentsOf(strokes), strokes.flat()];
  const reach = (axis: number): number =>
    spots.reduce((most, spot) => Math.max(most, spot[axis]), -Infinity) -
    spots.reduce((least, spot) => Math.min(least, spot[axis]), Infinity);
  const scale = (SHARE_FILLED * Math.min(width, height) - pen) / (Math.max(reach(0), reach(1)) || 1);
  let [x, y, mass] = [0, 0, 0];
  for (const [a, b] of segments) {
    const ink = Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) + 1e-9;
    [x, y, mass] = [x + (ink * (a[0] + b[0])) / 2, y + (ink * (a[1] + b[1])) / 2, mass + ink];
  }
  const placed = (spot: Spot): Spot => [
    width / 2 + scale * (spot[0] - x / mass),
    height / 2 + scale * (spot[1] - y / mass),
  ];
  return segments.map(([a, b]) => [placed(a), placed(b)]);
}

/** Light ink on black, with one channel. `penShare` is the pen's width, as a share of the picture's side. */
export function drawStrokes(strokes: Stroke[], shape: Shape, penShare = USUAL_PEN): Uint8Array {
  const { width, height } = shape;
  const pen = penShare * Math.min(width, height);
  const [pixels, reach] = [new Uint8Array(width * height), pen / 2 + 0.5];
  for (const [[ax, ay], [bx, by]] of framed(strokes, shape, pen)) {
    const [dx, dy] = [bx - ax, by - ay];
    const [right, bottom] = [Math.min(width, Math.max(ax, bx) + reach), Math.min(height, Math.max(ay, by) + reach)];
    for (let row = Math.max(0, Math.floor(Math.min(ay, by) - reach)); row < bottom; row++) {
      for (let column = Math.max(0, Math.floor(Math.min(ax, bx) - reach)); column < right; column++) {
        const x = column + 0.5 - ax;
        const y = row + 0.5 - ay;
        const along = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy || 1)));
        const cover = Math.min(1, reach - Math.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2));
        pixels[row * width + column] = Math.max(pixels[row * width + column], 255 * cover);
      }
    }
  }
  return pixels;
}
