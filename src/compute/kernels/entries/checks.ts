import { range } from '../../../core/arrays';
import { bagsOf, check, compareWithGradient } from '../check';
import { addEntries } from '.';
import * as plain from './plain';

const ROW_OF = [2, 0, 2];

export default [
  [5, 1],
  [150, 7],
].map(([classes, width]) =>
  check(`addEntries: ${classes} classes, width ${width}, with an empty row and an unused shared one`, (draw) => {
    const entries = [[4, 0], [], [...range(classes)].reverse()];
    return compareWithGradient(
      (logits, table, keys, queries) =>
        addEntries(logits, { table, rowOf: Int32Array.from(ROW_OF) }, { keys, queries, entries: bagsOf(entries) }),
      (...given) => plain.addEntries(given, ROW_OF, entries),
      [draw.matrix(3, classes), draw.matrix(3, classes), draw.matrix(classes + 2, width), draw.matrix(3, width)],
    );
  }),
);
