// Simulated points in a plane. Each task has two classes, A and B, which the page paints orange and blue.
import { Random } from '../../../core/random';
import type { Labelled } from './dataset';
import type { Painting } from './painting';
import type { Spot } from './strokes';

/** All points lie within about this far of the origin, along each axis. */
export const REACH = 1.5;
const POINTS_A_CLASS = 250;

function pointsFrom(tasks: number, draw: (task: number, colour: number, random: Random) => Spot): Labelled {
  const labels = Uint16Array.from({ length: 2 * tasks * POINTS_A_CLASS }, (_, i) => i / POINTS_A_CLASS);
  // Each class has its own generator, so painting one task leaves the others' points where they were.
  const randoms = Array.from({ length: 2 * tasks }, (_, label) => new Random('points', label));
  const values = Float32Array.from([...labels].flatMap((label) => draw(label >> 1, label % 2, randoms[label])));
  const numbers = Array.from({ length: tasks }, (_, task) => task + 1);
  return {
    inputs: { form: 'numbers', columns: ['x', 'y'], values },
    classes: numbers.flatMap((task) => [`A${task}`, `B${task}`]),
    labels,
    tasks: { names: numbers.map((task) => `Group ${task}`), of: labels.map((label) => label >> 1) },
  };
}

const near = ([x, y]: Spot, spread: number, random: Random): Spot => [
  x + spread * random.normal(),
  y + spread * random.normal(),
];

const polar = (radius: number, turns: number): Spot => [
  radius * Math.fround(Math.cos(2 * Math.PI * turns)),
  radius * Math.fround(Math.sin(2 * Math.PI * turns)),
];

/** Islands round a circle. Each is two blobs that overlap, and each faces the other way from the last. */
export const islands = (tasks: number): Labelled =>
  pointsFrom(tasks, (task, colour, random) => {
    const lean = (colour + task) % 2 === 0 ? -1 : 1;
    return near(polar(0.8 + 0.25 * lean, (task + 0.5) / tasks), 0.14, random);
  });

/** Two arms, from the middle outwards. Each task is the next arc of both. */
export const spiral = (tasks: number): Labelled =>
  pointsFrom(tasks, (task, colour, random) => {
    const along = (task + random.float()) / tasks;
    return near(polar(0.2 + 1.1 * along, along + colour / 2), 0.05, random);
  });

export const painted = (painting: Painting): Labelled =>
  pointsFrom(painting.length, (task, colour, random) => {
    const [x, y] = random.pick(painting[task][colour]);
    return near([REACH * (2 * x - 1), REACH * (1 - 2 * y)], 0.05, random);
  });
