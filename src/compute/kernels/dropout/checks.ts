import { check, compareWithGradient } from '../check';
import { dropout } from '.';
import * as plain from './plain';

/** The positions added to it wrap round. */
const SEED = 2 ** 32 - 20;

export default [0.1, 0.5].map((rate) =>
  check(`dropout at ${rate}`, (draw) =>
    compareWithGradient(
      (x) => dropout(x, rate, SEED),
      (x) => plain.dropout(x, rate, SEED),
      [draw.vector(103)],
    ),
  ),
);
