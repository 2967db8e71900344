// What sets the tasks apart when they all have the same examples.
import { range } from '../../../core/arrays';
import type { Random } from '../../../core/random';
import type { Shape } from './pictures';

/** Writes one example's new inputs. */
export type Transform = (inputs: Float32Array, into: Float32Array) => void;

export function permutation(width: number, random: Random): Transform {
  const order = random.shuffled(range(width));
  return (inputs, into) => {
    for (let i = 0; i < width; i++) into[i] = inputs[order[i]];
  };
}

const cosAndSin = (degrees: number): number[] =>
  [Math.cos, Math.sin].map((ratio) => Math.fround(ratio((degrees * Math.PI) / 180)));

/** Anticlockwise, about the origin. */
export function planeRotation(degrees: number): Transform {
  const [cos, sin] = cosAndSin(degrees);
  return ([x, y], into) => into.set([cos * x - sin * y, sin * x + cos * y]);
}

/** Anticlockwise about the middle, with bilinear interpolation. What comes in from outside is black. */
export function pictureRotation({ width, height, channels }: Shape, degrees: number): Transform {
  const [cos, sin] = cosAndSin(degrees);
  const [targets, sources, shares]: number[][] = [[], [], []];
  for (const pixel of range(width * height)) {
    const [across, down] = [(pixel % width) - (width - 1) / 2, Math.floor(pixel / width) - (height - 1) / 2];
    const [x, y] = [cos * across - sin * down + (width - 1) / 2, sin * across + cos * down + (height - 1) / 2];
    for (const corner of range(4)) {
      const [column, row] = [Math.floor(x) + (corner % 2), Math.floor(y) + (corner >> 1)];
      const share = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
      if (column < 0 || column >= width || row < 0 || row >= height || share < 1e-6) continue;
      for (const channel of range(channels)) {
        targets.push(pixel * channels + channel);
        sources.push((row * width + column) * channels + channel);
        shares.push(share);
      }
    }
  }
  return (inputs, into) => {
    for (let i = 0; i < targets.length; i++) into[targets[i]] += shares[i] * inputs[sources[i]];
  };
}
