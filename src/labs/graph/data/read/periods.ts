import { SPLIT } from '../../../../io/file-names';
import { fileNameOf, type Source } from '../../../../io/sources';
import type { Times } from '../../../../io/times';
import type { EventTable } from './event-table';

const PART_NAMES = [/train/i, /valid|dev/i, /test/i];

/** The first times of the valid and test files, if those and the train files follow one another with no time in two. */
export function periodStartsIn(table: EventTable, sources: Source[], { values }: Times): number[] | undefined {
  const tokens = table.column('time');
  const [train, valid, test] = PART_NAMES.map((name) => {
    let [first, last] = [Infinity, -Infinity];
    for (const { label } of sources.filter(({ path }) => name.test(SPLIT.exec(fileNameOf(path))?.[2] ?? '')))
      for (const token of tokens.subarray(...table.spanOf(label)))
        if (Number.isFinite(values[token]))
          [first, last] = [Math.min(first, values[token]), Math.max(last, values[token])];
    return { first, last };
  });
  const areInOrder = train.last < valid.first && valid.last < test.first;
  return areInOrder && [train, valid, test].every(({ first }) => first < Infinity)
    ? [valid.first, test.first]
    : undefined;
}
