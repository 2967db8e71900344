// Each example as the numbers that the network is given.
import { concatIds, type Ids } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
import { Random } from '../../../core/random';
import type { Numbers } from './dataset';
import { sizeOf, unpackPicture, type Pictures, type Shape } from './pictures';
import type { Stream, StreamSettings } from './stream';
import { permutation, pictureRotation, planeRotation, type Transform } from './transforms';

export interface Vectors {
  width: number;
  /** If they are pictures. */
  shape?: Shape;
  /** [ids, width] */
  of(ids: Ids): Float32Array;
  /** The same, in an array that the next call writes over. A new one for each step of MNIST is 80 MB of garbage a second. */
  briefly(ids: Ids): Float32Array;
  /** One example's numbers, as some task would have them. */
  inTask(inputs: Float32Array, task: number): Float32Array;
}

/** A column's input is (value − mean) × scale. */
export interface Scaling {
  means: number[];
  scales: number[];
}

/** Gives each column a mean of 0 and a standard deviation of 1 over the training rows. No test row counts. */
export function standardised(inputs: Numbers, { tasks, rowOf }: Stream): Numbers & { scaling: Scaling } {
  const [{ values }, { length: width }] = [inputs, inputs.columns];
  const rows = new Set(concatIds(tasks.map(({ train }) => train)).map(rowOf));
  const [means, variances] = [new Float64Array(width), new Float64Array(width)];
  for (const row of rows) for (let j = 0; j < width; j++) means[j] += values[row * width + j];
  means.forEach((total, j) => (means[j] = total / rows.size));
  for (const row of rows) for (let j = 0; j < width; j++) variances[j] += (values[row * width + j] - means[j]) ** 2;
  const scales = variances.map((total) => (total > 0 ? Math.sqrt(rows.size / total) : 0));
  return {
    ...inputs,
    values: values.map((value, i) => (value - means[i % width]) * scales[i % width]),
    scaling: { means: [...means], scales: [...scales] },
  };
}

function transformOf(
  task: number,
  vectors: Pick<Vectors, 'width' | 'shape'>,
  settings: StreamSettings,
  seed: number,
): Transform | undefined {
  const [{ width, shape }, { stream, angle }] = [vectors, settings];
  // The first task is left as it is, so that it can be recognised.
  if (stream === 'split' || task === 0) return undefined;
  if (stream === 'permuted' && width > 2) return permutation(width, new Random(seed, 'permutation', task));
  if (stream === 'permuted')
    throw new InputError('A permutation needs more than two inputs. Set stream to split or rotated.');
  if (shape) return pictureRotation(shape, task * angle);
  if (width === 2) return planeRotation(task * angle);
  throw new InputError('Only pictures and points with two inputs can be rotated. Set stream to split or permuted.');
}

export function vectorsFor(
  inputs: Pictures | Numbers,
  stream: Stream,
  settings: StreamSettings,
  seed: number,
): Vectors {
  const [width, shape] = inputs.form === 'pictures' ? [sizeOf(inputs.shape), inputs.shape] : [inputs.columns.length];
  const transforms = stream.tasks.map((_, task) => transformOf(task, { width, shape }, settings, seed));
  const read = (row: number, into: Float32Array): void =>
    inputs.form === 'pictures'
      ? unpackPicture(inputs, row, into)
      : into.set(inputs.values.subarray(row * width, (row + 1) * width));
  const plain = new Float32Array(width);
  function write(ids: Ids, zeros: Float32Array): Float32Array {
    ids.forEach((id, i) => {
      const [transform, into] = [transforms[stream.taskOf(id)], zeros.subarray(i * width, (i + 1) * width)];
      read(stream.rowOf(id), transform ? plain.fill(0) : into);
      transform?.(plain, into);
    });
    return zeros;
  }
  let reused = new Float32Array();
  return {
    width,
    shape,
    of: (ids) => write(ids, new Float32Array(ids.length * width)),
    briefly(ids) {
      if (reused.length < ids.length * width) reused = new Float32Array(ids.length * width);
      return write(ids, reused.subarray(0, ids.length * width).fill(0));
    },
    inTask(own, task) {
      const into = new Float32Array(width);
      return transforms[task] ? (transforms[task](own, into), into) : own;
    },
  };
}
