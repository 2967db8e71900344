import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns } from '../../kernel';
import { allocate, defineProgram } from '../../program';
import reduceWgsl from '../reduce.wgsl?raw';
import forwardWgsl from './forward.wgsl?raw';
import gradientWgsl from './gradient.wgsl?raw';

const launchForward = defineProgram({
  name: 'unitRows',
  reads: { x: 'f32' },
  writes: { y: 'f32', inverses: 'f32' },
  params: { rows: 'u32', width: 'u32' },
  wgsl: reduceWgsl + forwardWgsl,
  workgroups: ({ rows }) => rows,
});

const launchGradient = defineProgram({
  name: 'unitRowsGradient',
  reads: { y: 'f32', inverses: 'f32', dy: 'f32' },
  writes: { dx: 'f32' },
  params: { rows: 'u32', width: 'u32' },
  wgsl: reduceWgsl + gradientWgsl,
  workgroups: ({ rows }) => rows,
});

const kernel = defineKernel({
  name: 'UnitRows',
  forward([x]) {
    const [rows, width] = rowsAndColumns(x);
    const [y, inverses] = [allocate(x.shape), allocate([rows])];
    launchForward({ x, y, inverses }, { rows, width });
    return [y, inverses];
  },
  byproducts: 1,
  backward([dy], _, [y, inverses]) {
    const [rows, width] = rowsAndColumns(y);
    const dx = allocate(y.shape);
    launchGradient({ y, inverses, dy, dx }, { rows, width });
    return [dx];
  },
});

/** Each row, scaled to length 1. A row of zeros stays so. */
export function unitRows(x: Tensor): Tensor {
  return kernel([x])[0];
}
