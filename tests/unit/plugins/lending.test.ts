import { expect, test } from 'vitest';
import { memoryStore } from '../../../src/core/store';
import { finish } from '../../../src/core/work';
import { noting } from '../../../src/pretrained/lending';
import { TextCache } from '../../../src/pretrained/text-cache';

test("a sandbox is lent its own texts, and no other dataset's", async () => {
  const [store, lent, borrowed] = [memoryStore(), {}, memoryStore()];
  const lengths = (from, compute = async (texts) => texts.map(({ length }) => length)) =>
    new TextCache(from, 'lengths', compute);
  await finish(lengths(store).get(['shared', 'private']));
  await finish(lengths(noting(store, lent)).get(['shared', 'new']));
  expect(Object.values(lent).flatMap((value) => (value instanceof Map ? [...value.keys()] : value))).not.toContain(
    'private',
  );

  await borrowed.put(lent);
  const found = await finish(lengths(borrowed, () => expect.unreachable()).get(['new', 'shared']));
  expect(Object.fromEntries(found)).toEqual({ new: 3, shared: 6 });
});
