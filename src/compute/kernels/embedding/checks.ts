import { bagsOf, check, compareWithGradient } from '../check';
import { embedMean } from '.';
import * as plain from './plain';

const BAGS = [[0], [2, 2, 5], [], [1, 0, 4, 5], [5], [2, 0, 1, 5, 4, 4]];

export default [1, 6, 16, 67].map((width) =>
  check(`embedMean: width ${width}, with repeats, an empty bag and an unused row`, (draw) =>
    compareWithGradient(
      (table) => embedMean(table, bagsOf(BAGS), 3),
      (table) => plain.embedMean(table, BAGS),
      [draw.matrix(7, width)],
    ),
  ),
);
