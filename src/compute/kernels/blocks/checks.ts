import { check, compareWithGradient } from '../check';
import { sideBySide, unflatten } from '.';
import * as plain from './plain';

export default [
  ...[
    [3, 8],
    [3, 8, 1],
    [2, 1, 5, 9],
    [1, 4, 3, 7, 2, 6, 5],
  ].map((widths) =>
    check(`sideBySide, with widths ${widths.join()}`, (draw) =>
      compareWithGradient(
        sideBySide,
        (...pieces) => plain.sideBySide(pieces),
        widths.map((width) => draw.matrix(5, width)),
      ),
    ),
  ),
  check('unflatten, with a piece that goes unused', (draw) =>
    compareWithGradient(
      (weights) => {
        const { a, c } = unflatten(weights, { a: [1, 3], b: [2, 2], c: [1, 6] });
        return sideBySide(c, a);
      },
      (weights) => {
        const [a, , c] = plain.unflatten(weights, [3, 4, 6]);
        return [...c, ...a];
      },
      [draw.vector(13)],
    ),
  ),
];
