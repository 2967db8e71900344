// A last layer with many classes. Its gradient is almost all near zero, so a sample of each row stands for the row.
import type { Tensor } from '@tensorflow/tfjs';
import type { Random } from '../../../core/random';
import { defineKernel, rowsAndColumns } from '../../kernel';
import { allocate, defineProgram, device, partsOf } from '../../program';
import { launchWeightedRows } from '../embedding';
import { linear, product } from '../linear';

/** An entry is always kept if its size is at least 1 / DRAWS of its row's total. A softmax's label is half of that total. */
const DRAWS = 256;
/** Each of four lanes may draw one more than its share, and the chances are rounded. */
const ROOM = DRAWS + 12;

const launchSample = defineProgram({
  name: 'sampleEntries',
  reads: { dy: 'f32' },
  writes: { counts: 'i32', ids: 'i32', values: 'f32' },
  params: { rows: 'u32', classes: 'u32', draws: 'u32', room: 'u32', seed: 'u32' },
  parts: ({ rows, classes }) => partsOf(rows * classes),
});

const launchIndex = defineProgram({
  name: 'indexEntries',
  reads: { counts: 'i32' },
  writes: {
    starts: 'i32',
    ids: 'i32',
    values: 'f32',
    columnStarts: 'i32',
    columnIds: 'i32',
    columnValues: 'f32',
    columnSums: 'f32',
  },
  params: { rows: 'u32', classes: 'u32', room: 'u32' },
});

const kernel = defineKernel<Random>({
  name: 'SampledDecoder',
  forward: ([x, weight, bias]) => [product(x, weight, 'b', { bias, mayRound: true })],
  backward([dy], [x, weight], _, random) {
    const [[rows, width], [classes]] = [x, weight].map(rowsAndColumns);
    const integers = (size: number): Tensor => allocate([size], 'int32');
    const [counts, starts, columnStarts] = [rows, rows + 1, classes + 1].map(integers);
    const [ids, columnIds] = [integers(rows * ROOM), integers(rows * ROOM)];
    const [values, columnValues] = [allocate(ids.shape), allocate(ids.shape)];
    const [dx, dWeight, dBias] = [allocate(x.shape), allocate(weight.shape), allocate([classes])];
    launchSample({ dy, counts, ids, values }, { rows, classes, draws: DRAWS, room: ROOM, seed: random.uint32() });
    launchIndex(
      { counts, starts, ids, values, columnStarts, columnIds, columnValues, columnSums: dBias },
      { rows, classes, room: ROOM },
    );
    launchWeightedRows({ table: weight, starts, ids, weights: values, sums: dx }, { bags: rows, width });
    launchWeightedRows(
      { table: x, starts: columnStarts, ids: columnIds, weights: columnValues, sums: dWeight },
      { bags: classes, width },
    );
    return [dx, dWeight, dBias];
  },
});

/**
 * `linear` with rounding, whose gradient on a CPU is an unbiased estimate. A small entry is drawn with a chance in
 * proportion to its size, by systematic sampling, and raised to the least size that is always kept.
 * With few classes, the exact layer is as quick. Rounding this gradient would bias it, since a softmax's many small
 * entries have one sign and would all become zero.
 */
export function sampledLinear(x: Tensor, weight: Tensor, bias: Tensor, random: Random): Tensor {
  const isSampled = weight.shape[0] > DRAWS && device().variant !== 'webgpu';
  return isSampled ? kernel([x, weight, bias], random)[0] : linear(x, weight, bias);
}
