// What a kernel's checks.ts is made of. The tests run those checks, and so does `forgetting-lab bench`, on the user's device.
import * as tf from '@tensorflow/tfjs';
import { startsOf } from '../../core/arrays';
import { Random } from '../../core/random';
import type { Bags } from './embedding';
import { dot, type PlainMatrix } from './linear/plain';

type Numbers = number | number[] | PlainMatrix;

export interface Comparison {
  /** The largest difference, as a share of the largest number expected. It is NaN if any is. */
  error: number;
  tolerance: number;
}

export interface Check {
  name: string;
  run(): Promise<Comparison[]>;
}

/** Made-up inputs. */
export class Draws extends Random {
  vector(length: number, scale = 1): number[] {
    return Array.from({ length }, () => Math.fround(scale * (2 * this.float() - 1)));
  }

  matrix(rows: number, columns: number, scale = 1): PlainMatrix {
    return Array.from({ length: rows }, () => this.vector(columns, scale));
  }

  picks(count: number, bound: number): number[] {
    return Array.from({ length: count }, () => this.below(bound));
  }
}

export function check(name: string, run: (draw: Draws) => Promise<Comparison | Comparison[]>): Check {
  return { name, run: async () => [await run(new Draws(name))].flat() };
}

export const bagsOf = (lists: number[][]): Bags => ({
  starts: startsOf(lists.map(({ length }) => length)),
  ids: Int32Array.from(lists.flat()),
});

const flat = (values: Numbers): number[] => [values].flat(2);

/** The error is a share of `floor` if all that is expected is smaller. */
export async function compare(
  actual: tf.Tensor | number[],
  expected: Numbers,
  tolerance = 1e-5,
  floor = 1,
): Promise<Comparison> {
  const [got, wanted] = [Array.isArray(actual) ? actual : Array.from(await actual.data()), flat(expected)];
  const scale = wanted.reduce((most, value) => Math.max(most, Math.abs(value)), floor);
  const worst = got.reduce((most, value, i) => Math.max(most, Math.abs(value - wanted[i])), 0);
  return { error: got.length === wanted.length ? worst / scale : NaN, tolerance };
}

const MOST_AXES = 120;
const STEP = 1e-5;

/**
 * Compares a kernel with its plain definition, and its gradient with central differences of that definition in double
 * precision. So no derivative is written twice. They are along every axis of a small input, and random lines of a large one.
 */
export async function compareWithGradient<Inputs extends (number[] | PlainMatrix)[]>(
  kernel: (...inputs: tf.Tensor[]) => tf.Tensor,
  plain: (...inputs: NoInfer<Inputs>) => Numbers,
  inputs: [...Inputs],
): Promise<Comparison[]> {
  const draw = new Draws('gradient');
  const tensors = inputs.map((input) => tf.tensor(input));
  const output = kernel(...tensors);
  const comparisons = [await compare(output, plain(...inputs))];

  const dy = draw.vector(output.size);
  const gradients = tf.grads(kernel)(tensors, tf.tensor(dy, output.shape));
  for (const [which, input] of inputs.entries()) {
    const values = flat(input);
    const lines =
      values.length <= MOST_AXES
        ? values.map((_, i) => values.map((_, j) => Number(i === j)))
        : draw.matrix(4, values.length);
    const along = (line: number[], step: number): number => {
      const moved = values.map((value, i) => value + step * line[i]);
      const shaped = tf.util.toNestedArray(tensors[which].shape, moved as never) as Inputs[number];
      return dot(flat(plain(...(inputs.with(which, shaped) as Inputs))), dy);
    };
    const gradient = Array.from(await gradients[which].data());
    const slopes = lines.map((line) => (along(line, STEP) - along(line, -STEP)) / (2 * STEP));
    comparisons.push(
      await compare(
        lines.map((line) => dot(gradient, line)),
        slopes,
        1e-4,
      ),
    );
  }
  return comparisons;
}
