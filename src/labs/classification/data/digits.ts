// Simulated handwriting: each digit is a few strokes, with a random slant, bend, thickness and jitter.
import { Random } from '../../../core/random';
import type { Labelled } from './dataset';
import { packPictures } from './pictures';
import { drawStrokes, USUAL_PEN, type Spot, type Stroke } from './strokes';

const SHAPE = { width: 16, height: 16, channels: 1 };
const EXAMPLES_A_DIGIT = 300;

/** The ways to write each digit, in a box 6 wide and 10 high. A stroke is a curve, and | starts another. */
const HANDS = [
  ['3,0 0,1 -1,9 3,10.5 7,9 6,1 3,0', '4,0 1,1 -1,7 1,11 6,9 7,3 5,0 3,.5', '3,0 -1,2 -1,9 3,11 8,8 7,1 2,1'],
  ['3,0 3,5 3,10', '3,0 3,5 3,10', '3,0 3,5 3,10', '1,3 4,0|4,0 4,10', '1,2 3,0|3,0 3,10|.5,10 5.5,10'],
  [
    '0,2 2,-.5 6,0 6,4 2,7 0,10|0,10 7,10',
    '1,1 4,-.5 7,2 4,9 0,11 -1,8 3,6.5 6,9 8,9.5',
    '0,1 5,-.5 6,2 0,9|0,9 3,9.5 8,9',
    '1,2 3,0 6,0 6,6 1,11 -1,8 3,6 8,9',
  ],
  [
    '0,1 3,-.5 7,1 5,4.5 2,4.7|2,4.7 7,5 7,9 3,11 0,9',
    '0,0 6,0|6,0 2,4.3|2,4.3 7,4 7,9 3,11 0,9',
    '1,.5 6,-.5 6,3 2,4.5|2,4.5 6,4.5 7,8 3,10.5 -1,9.5',
  ],
  [
    '5,0 0,6.5|0,6.5 7,6.5|5,0 5,10',
    '1,0 0,5|0,5 6,5|5.5,0 5,10',
    '1,0 -.5,6 3,5.5 7,4.5|6,0 5,10',
    '2,0 0,6|0,6 7,6|5,3 4.5,10',
  ],
  [
    '6.5,0 1,0|1,0 .5,4.5|.5,4.5 4,3 7,6 5,10.5 1,10 0,9',
    '8,0 2,1|2,1 1,4.5|1,4.5 6,4.5 6,9 2,10.5 -1,8',
    '7,0 2,.5 0,4 6,5 6,10 1,10.5 0,8',
  ],
  [
    '5,0 1,1 -1,7 1,10.5 6,10 6.5,5 2,4.5 0,7',
    '4,0 1,3 -.5,9 4,10.5 7,7 5,4.5 2,7 2.5,10',
    '3,0 0,4 0,10 6,10 6.5,5.5 1,6.5',
  ],
  [
    '0,0 6.5,0|6.5,0 2,10',
    '0,2.5 .5,0|.5,0 6,0|6,0 5,4 3.5,10',
    '0,.5 3,.5 6,0|6,0 4,5 3,10',
    '0,0 6,0|6,0 2.5,10|1.5,5 7,5',
  ],
  [
    '5.5,1 3,-.5 -.5,1 1,4 6.5,6.5 5.5,10.5 0,10 0,6.5 5,4 5.5,1',
    '3,4.5 0,3.5 0,0 6,0 6,3.5 3,4.5|3,4.5 -.5,6 0,10.5 6,10.5 6.5,6 3,4.5',
    '5,.5 1,-.5 0,3 5,6.5 4,10.5 0,10 1.5,6 7,1',
  ],
  [
    '5.5,1 3,-.5 -.5,1.5 0,5.5 4,5 5.5,1|5.5,1 5,10',
    '6,2 4,-.5 -.5,.5 0,5.5 5,5 6,2|6,2 6,8 4,10.5 .5,9.5',
    '5,.5 2,0 -1,4 2,5.5 5,3.5 5.5,1.5|5.5,1.5 4.5,6 4,10',
  ],
].map((hands) =>
  hands.map((hand) => hand.split('|').map((stroke) => stroke.split(' ').map((spot) => spot.split(',').map(Number)))),
);

/** One round of Chaikin's corner cutting, which keeps the ends. */
function rounded(spots: Stroke): Stroke {
  const between = (a: Spot, b: Spot): Spot => [0.75 * a[0] + 0.25 * b[0], 0.75 * a[1] + 0.25 * b[1]];
  const cuts = spots.slice(1).flatMap((spot, i) => [between(spots[i], spot), between(spot, spots[i])]);
  return [spots[0], ...cuts.slice(1, -1), spots[spots.length - 1]];
}

function write(digit: number, random: Random): Uint8Array {
  const around = (spread: number): number => spread * (random.float() + random.float() - 1);
  const [slant, tilt, stretch, bend, waist] = [
    0.1 + around(0.55),
    around(0.3),
    1 + around(0.4),
    around(2),
    around(1.8),
  ];
  const seed = random.uint32();
  const moved = ([x, y]: number[]): Spot => {
    // Strokes that meet at a spot get the same jitter there, and so still meet.
    const jitter = new Random(seed, x, y);
    const [across, down] = [x - 3 + 1.4 * (jitter.float() - 0.5), y - 5 + 1.4 * (jitter.float() - 0.5)];
    const middle = 1 - (down / 5) ** 2;
    return [stretch * across - slant * down + bend * middle, down + tilt * across + waist * middle];
  };
  const strokes = random.pick(HANDS[digit]).map((spots) => rounded(rounded(spots.map(moved))));
  return drawStrokes(strokes, SHAPE, USUAL_PEN * (1 + around(0.5)));
}

export function drawnDigits(): Labelled {
  const random = new Random('digits');
  const labels = Uint16Array.from({ length: HANDS.length * EXAMPLES_A_DIGIT }, (_, i) => i % HANDS.length);
  const pictures = Array.from(labels, (digit) => write(digit, random));
  return { inputs: packPictures(SHAPE, pictures), classes: HANDS.map((_, digit) => String(digit)), labels };
}
