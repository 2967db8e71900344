import { check, compareWithGradient } from '../check';
import { gelu } from '.';
import * as plain from './plain';

export default [
  check('gelu', (draw) => compareWithGradient(gelu, (x) => x.map(plain.gelu), [[0, -8, 8, ...draw.vector(70, 4)]])),
];
