// Adds to logits a row that several of them share, and a score for a few entries of each.
import * as tf from '@tensorflow/tfjs';
import type { Tensor } from '@tensorflow/tfjs';
import { groupByKey, range } from '../../../core/arrays';
import { defineKernel, rowsAndColumns, upload } from '../../kernel';
import { allocate, defineProgram, threadEach } from '../../program';
import { membership, weightedRows, type Bags } from '../embedding';
import addWgsl from './add.wgsl?raw';
import pickWgsl from './pick.wgsl?raw';

const launchAdd = defineProgram({
  name: 'addEntries',
  reads: { logits: 'f32', table: 'f32', rowOf: 'u32', keys: 'f32', queries: 'f32', starts: 'u32', ids: 'u32' },
  writes: { sums: 'f32' },
  params: { rows: 'u32', classes: 'u32', width: 'u32' },
  wgsl: addWgsl,
  workgroups: ({ rows }) => rows,
});

const launchPick = defineProgram({
  name: 'pickEntries',
  reads: { matrix: 'f32', owners: 'u32', ids: 'u32' },
  writes: { picked: 'f32' },
  params: { entries: 'u32', classes: 'u32' },
  wgsl: pickWgsl,
  workgroups: ({ entries }) => threadEach(entries),
});

const counting = (length: number): Int32Array => new Int32Array(range(length).buffer);

const kernel = defineKernel<{ rowOf: Int32Array; entries: Bags }>({
  name: 'AddEntries',
  forward([logits, table, keys, queries], { rowOf, entries }) {
    const [[rows, classes], sums] = [rowsAndColumns(logits), allocate(logits.shape)];
    const places = { rowOf: upload(rowOf), starts: upload(entries.starts), ids: upload(entries.ids) };
    launchAdd({ logits, table, keys, queries, ...places, sums }, { rows, classes, width: rowsAndColumns(queries)[1] });
    return [sums];
  },
  backward([dy], [, table, keys, queries], _, { rowOf, entries }) {
    const [[shared, classes], [count, width]] = [rowsAndColumns(table), rowsAndColumns(keys)];
    const [{ owners }, picked] = [membership(entries), allocate([count])];
    launchPick({ matrix: dy, owners: upload(owners), ids: upload(entries.ids), picked }, { entries: count, classes });
    const { starts, order } = groupByKey(rowOf, shared);
    return [
      tf.clone(dy),
      weightedRows(dy, classes, { starts, ids: order }, upload(new Float32Array(order.length).fill(1)), table.shape),
      weightedRows(queries, width, { starts: counting(count + 1), ids: owners }, picked, keys.shape),
      weightedRows(keys, width, { starts: entries.starts, ids: counting(count) }, picked, queries.shape),
    ];
  },
});

/**
 * logits[i] + table[rowOf[i]], and keys[e] · queries[i] more for the class of each entry e of row i.
 * A row's entries are distinct classes.
 */
export function addEntries(
  logits: Tensor,
  shared: { table: Tensor; rowOf: Int32Array },
  scored: { keys: Tensor; queries: Tensor; entries: Bags },
): Tensor {
  return kernel([logits, shared.table, scored.keys, scored.queries], {
    rowOf: shared.rowOf,
    entries: scored.entries,
  })[0];
}
