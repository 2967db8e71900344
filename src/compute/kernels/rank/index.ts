import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns, upload } from '../../kernel';
import { allocate, defineProgram, partsOf } from '../../program';
import type { Bags } from '../embedding';
import reduceWgsl from '../reduce.wgsl?raw';
import wgsl from './rank.wgsl?raw';

const launch = defineProgram({
  name: 'rank',
  reads: { logits: 'f32', rowOf: 'u32', labels: 'u32', starts: 'u32', leftOut: 'u32' },
  writes: { ranks: 'f32' },
  params: { count: 'u32', classes: 'u32' },
  wgsl: reduceWgsl + wgsl,
  workgroups: ({ count }) => count,
  parts: ({ count, classes }) => partsOf(count * classes),
});

const kernel = defineKernel<{ rowOf: Int32Array; labels: Int32Array; leftOut: Bags }>({
  name: 'Rank',
  forward([logits], { rowOf, labels, leftOut }) {
    const [count, [, classes]] = [labels.length, rowsAndColumns(logits)];
    const ranks = allocate([count]);
    launch(
      {
        logits,
        rowOf: upload(rowOf),
        labels: upload(labels),
        starts: upload(leftOut.starts),
        leftOut: upload(leftOut.ids),
        ranks,
      },
      { count, classes },
    );
    return [ranks];
  },
});

/**
 * For each label, 1 + (classes that score more in its row) + (others that score the same) / 2, counted with no sorting.
 * `leftOut` lists, once each, the classes that are not counted. A label whose score is not finite gets rank 0,
 * so that a diverged model can never look perfect.
 */
export function rank(logits: Tensor, rowOf: Int32Array, labels: Int32Array, leftOut?: Bags): Tensor {
  leftOut ??= { starts: new Int32Array(labels.length + 1), ids: new Int32Array() };
  return kernel([logits], { rowOf, labels, leftOut })[0];
}
