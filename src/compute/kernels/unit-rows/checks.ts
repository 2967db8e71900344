import { check, compareWithGradient } from '../check';
import { unitRows } from '.';
import * as plain from './plain';

export default [3, 8, 131].map((width) =>
  check(`unitRows: width ${width}`, (draw) =>
    compareWithGradient(unitRows, plain.unitRows, [draw.matrix(3, width, 3)]),
  ),
);
