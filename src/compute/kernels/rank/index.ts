import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns, upload } from '../../kernel';
import { allocate, defineProgram } from '../../program';
import type { Bags } from '../embedding';
import reduceWgsl from '../reduce.wgsl?raw';
import wgsl from './rank.wgsl?raw';

const launch = defineProgram({
  name: 'rank',
  reads: { logits: 'f32', labels: 'u32', starts: 'u32', leftOut: 'u32' },
  writes: { ranks: 'f32' },
  params: { rows: 'u32', classes: 'u32' },
  wgsl: reduceWgsl + wgsl,
  workgroups: ({ rows }) => rows,
});

const kernel = defineKernel<{ labels: Int32Array; leftOut: Bags }>({
  name: 'Rank',
  forward([logits], { labels, leftOut }) {
    const [rows, classes] = rowsAndColumns(logits);
    const ranks = allocate([rows]);
    launch(
      { logits, labels: upload(labels), starts: upload(leftOut.starts), leftOut: upload(leftOut.ids), ranks },
      { rows, classes },
    );
    return [ranks];
  },
});

/**
 * For each row, 1 + (classes that score more than its label) + (others that score the same) / 2, counted with no sorting.
 * `leftOut` lists, once each, the classes that are not counted. A label whose score is not finite gets rank 0,
 * so that a diverged model can never look perfect.
 */
export function rank(logits: Tensor, labels: Int32Array, leftOut?: Bags): Tensor {
  leftOut ??= { starts: new Int32Array(labels.length + 1), ids: new Int32Array() };
  return kernel([logits], { labels, leftOut })[0];
}
