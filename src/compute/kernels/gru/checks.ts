import { range, startsOf } from '../../../core/arrays';
import { check, compareWithGradient, type Draws } from '../check';
import type { PlainMatrix } from '../linear/plain';
import { gru, gruStates, type Packing } from '.';
import * as plain from './plain';

const stepsTo = (length: number): number[] => [...range(length)];

function packingOf(lengths: number[]): Packing {
  const running = stepsTo(lengths[0]).map((step) => lengths.filter((length) => length > step).length);
  return { sequences: lengths.length, starts: startsOf(running) };
}

const sequenceOf = (inputs: PlainMatrix, { starts }: Packing, i: number, length: number): PlainMatrix =>
  stepsTo(length).map((step) => inputs[starts[step] + i]);

const inputsFor = (draw: Draws, { starts }: Packing, d: number): [PlainMatrix, PlainMatrix, number[]] => [
  draw.matrix(starts[starts.length - 1], 3 * d, 2),
  draw.matrix(3 * d, d, 2 / Math.sqrt(d)),
  draw.vector(3 * d),
];

const SHAPES = [
  { d: 1, lengths: [2, 1] },
  { d: 3, lengths: [4, 4, 2, 1, 0, 0] },
  { d: 8, lengths: [3, 3, 3, 2, 1] },
  { d: 70, lengths: [3, 2, 0] },
];

export default [
  ...SHAPES.map(({ d, lengths }) =>
    check(`gru: d = ${d}, lengths ${lengths.join()}`, (draw) => {
      const packing = packingOf(lengths);
      return compareWithGradient(
        (inputs, weight, bias) => gru(inputs, weight, bias, packing),
        (inputs, weight, bias) =>
          plain.gru(
            lengths.map((length, i) => sequenceOf(inputs, packing, i, length)),
            weight,
            bias,
          ),
        inputsFor(draw, packing, d),
      );
    }),
  ),
  ...[1, 5, 70].map((d) =>
    check(`gruStates: d = ${d}`, (draw) => {
      const lengths = [3, 3, 1];
      const packing = packingOf(lengths);
      // The state after a step is the last state of the sequence so far.
      const beginnings = (inputs: PlainMatrix): PlainMatrix[] =>
        stepsTo(lengths[0]).flatMap((step) =>
          lengths.flatMap((length, i) => (step < length ? [sequenceOf(inputs, packing, i, step + 1)] : [])),
        );
      return compareWithGradient(
        (inputs, weight, bias) => gruStates(inputs, weight, bias, packing),
        (inputs, weight, bias) => plain.gru(beginnings(inputs), weight, bias),
        inputsFor(draw, packing, d),
      );
    }),
  ),
];
