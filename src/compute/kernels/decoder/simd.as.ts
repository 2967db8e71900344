import { at, clip, edge, get, hashed, total } from '../vector.as';

/** Chances are summed as whole numbers, in which 1 is this bit. */
const CERTAIN_BIT = 22;

function sumOfSizes(row: usize, classes: i32): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (let j = 0; j < classes; j += 8) {
    even = f32x4.add(even, f32x4.abs(clip(get(row, j), j, classes, 0)));
    odd = f32x4.add(odd, f32x4.abs(clip(get(row, j + 4), j + 4, classes, 0)));
  }
  return total(f32x4.add(even, odd));
}

/** Each row lists its entries in `room` places of its own. */
export function sampleEntries(
  dy: usize,
  counts: usize,
  ids: usize,
  values: usize,
  rows: i32,
  classes: i32,
  draws: i32,
  room: i32,
  seed: i32,
  _scratch: usize,
  part: i32,
  parts: i32,
): void {
  for (let i = edge(rows, part, parts), end = edge(rows, part + 1, parts); i < end; i++) {
    const row = at(dy, i * classes);
    const least = sumOfSizes(row, classes) / f32(draws);
    let entry = i * room;
    if (!isFinite(least)) {
      // A diverged gradient must not pass for an empty one.
      store<i32>(at(ids, entry), 0);
      store<f32>(at(values, entry++), least);
    } else if (least > 1e-30) {
      const leasts = f32x4.splat(least);
      const factors = f32x4.splat(1 / least);
      // Adding 2 to a chance leaves it in the low bits.
      const twos = f32x4.splat(2);
      let sums = hashed(seed + 4 * i);
      for (let block = 0; block < classes; block += 32) {
        let drawn = 0;
        for (let j = block; j < min(classes, block + 32); j += 4) {
          const chances = f32x4.mul(f32x4.pmin(f32x4.abs(clip(get(row, j), j, classes, 0)), leasts), factors);
          const next = i32x4.add(sums, i32x4.sub(f32x4.add(chances, twos), twos));
          drawn |= i32x4.bitmask(i32x4.shl(v128.xor(sums, next), 31 - CERTAIN_BIT)) << (j - block);
          sums = next;
        }
        for (; drawn != 0; drawn &= drawn - 1, entry++) {
          const id = block + ctz(drawn);
          const value = load<f32>(at(row, id));
          store<i32>(at(ids, entry), id);
          store<f32>(at(values, entry), copysign(max(abs(value), least), value));
        }
      }
    }
    store<i32>(at(counts, i), entry - i * room);
  }
}

function add(numbers: usize, index: i32, amount: i32): i32 {
  const before = load<i32>(at(numbers, index));
  store<i32>(at(numbers, index), before + amount);
  return before;
}

/** Closes up the rows' lists, and lists the same entries by column, with each column's sum. */
export function indexEntries(
  counts: usize,
  starts: usize,
  ids: usize,
  values: usize,
  columnStarts: usize,
  columnIds: usize,
  columnValues: usize,
  columnSums: usize,
  rows: i32,
  classes: i32,
  room: i32,
): void {
  let entries = 0;
  store<i32>(starts, 0);
  for (let i = 0; i < rows; i++) {
    const count = load<i32>(at(counts, i));
    memory.copy(at(ids, entries), at(ids, i * room), at(0, count));
    memory.copy(at(values, entries), at(values, i * room), at(0, count));
    entries += count;
    store<i32>(at(starts, i + 1), entries);
  }

  memory.fill(columnStarts, 0, at(0, classes + 1));
  memory.fill(columnSums, 0, at(0, classes));
  for (let entry = 0; entry < entries; entry++) add(columnStarts, load<i32>(at(ids, entry)), 1);
  for (let j = 0; j < classes; j++) add(columnStarts, j + 1, load<i32>(at(columnStarts, j)));
  // Each column is filled from its end, which leaves its start behind.
  for (let i = rows - 1; i >= 0; i--) {
    for (let entry = load<i32>(at(starts, i)), end = load<i32>(at(starts, i + 1)); entry < end; entry++) {
      const id = load<i32>(at(ids, entry));
      const value = load<f32>(at(values, entry));
      const place = add(columnStarts, id, -1) - 1;
      store<i32>(at(columnIds, place), i);
      store<f32>(at(columnValues, place), value);
      store<f32>(at(columnSums, id), load<f32>(at(columnSums, id)) + value);
    }
  }
}
