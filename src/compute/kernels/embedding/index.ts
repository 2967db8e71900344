import type { Tensor } from '@tensorflow/tfjs';
import { groupByKey } from '../../../core/arrays';
import { defineKernel, rowsAndColumns, upload } from '../../kernel';
import { allocate, defineProgram, partsOf, threadEach } from '../../program';
import wgsl from './weighted-rows.wgsl?raw';

/** Lists of row numbers, end to end: bag i is `ids[starts[i] .. starts[i + 1])`. */
export interface Bags {
  starts: Int32Array;
  ids: Int32Array;
}

export const launchWeightedRows = defineProgram({
  name: 'weightedRows',
  reads: { table: 'f32', starts: 'i32', ids: 'i32', weights: 'f32' },
  writes: { sums: 'f32' },
  params: { bags: 'u32', width: 'u32' },
  wgsl,
  workgroups: ({ bags, width }) => threadEach(bags * width),
  parts: ({ bags, width }) => partsOf(4 * bags * width),
});

/** A sparse matrix times a dense one, which serves for both the mean and its gradient. */
export function weightedRows(
  table: Tensor,
  width: number,
  { starts, ids }: Bags,
  weights: Tensor,
  shape: number[],
): Tensor {
  const sums = allocate(shape);
  const sparse = { starts: upload(starts), ids: upload(ids), weights };
  launchWeightedRows({ table, ...sparse, sums }, { bags: starts.length - 1, width });
  return sums;
}

/** For each entry of the bags, the bag that holds it and its share of that bag's mean. */
export function membership({ starts, ids }: Bags): { owners: Int32Array; shares: Float32Array } {
  const owners = new Int32Array(ids.length);
  const shares = new Float32Array(ids.length);
  for (let bag = 0; bag + 1 < starts.length; bag++) {
    for (let entry = starts[bag]; entry < starts[bag + 1]; entry++) {
      owners[entry] = bag;
      shares[entry] = 1 / (starts[bag + 1] - starts[bag]);
    }
  }
  return { owners, shares };
}

const kernel = defineKernel<{ bags: Bags; bagsPerRow: number } & ReturnType<typeof membership>>({
  name: 'EmbedMean',
  forward([table], { bags, bagsPerRow, shares }) {
    const [, width] = rowsAndColumns(table);
    return [
      weightedRows(table, width, bags, upload(shares), [(bags.starts.length - 1) / bagsPerRow, bagsPerRow * width]),
    ];
  },
  // WGSL has no float atomics, so each table row gathers from the bags that used it. That is deterministic too.
  backward([dy], [table], _, { bags, owners, shares }) {
    const [rows, width] = rowsAndColumns(table);
    const { starts, order } = groupByKey(bags.ids, rows);
    const users = new Int32Array(order.length);
    const weights = new Float32Array(order.length);
    for (let i = 0; i < order.length; i++) {
      users[i] = owners[order[i]];
      weights[i] = shares[order[i]];
    }
    return [weightedRows(dy, width, { starts, ids: users }, upload(weights), table.shape)];
  },
});

/** The mean of each bag's rows of table [rows, d], `bagsPerRow` of them side by side. An empty bag gives zeros. */
export function embedMean(table: Tensor, bags: Bags, bagsPerRow = 1): Tensor {
  return kernel([table], { bags, bagsPerRow, ...membership(bags) })[0];
}

/** The sum of each bag's rows of table [rows, d], each entry times its weight. */
export function embedSum(table: Tensor, bags: Bags, weights: Float32Array): Tensor {
  return kernel([table], { bags, bagsPerRow: 1, ...membership(bags), shares: weights })[0];
}

/** table [rows, d] → [ids, d] */
export function embed(table: Tensor, ids: Int32Array): Tensor {
  return embedMean(table, { starts: new Int32Array(ids.length + 1).map((_, bag) => bag), ids });
}
