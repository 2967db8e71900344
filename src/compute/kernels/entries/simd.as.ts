import { at, dot, get, put } from '../vector.as';

export function addEntries(
  logits: usize,
  table: usize,
  rowOf: usize,
  keys: usize,
  queries: usize,
  starts: usize,
  ids: usize,
  sums: usize,
  rows: i32,
  classes: i32,
  width: i32,
): void {
  for (let i = 0; i < rows; i++, logits = at(logits, classes), sums = at(sums, classes)) {
    const shared = at(table, load<i32>(at(rowOf, i)) * classes);
    for (let j = 0; j < classes; j += 4) put(sums, j, classes, f32x4.add(get(logits, j), get(shared, j)));
    for (let entry = load<i32>(at(starts, i)); entry < load<i32>(at(starts, i + 1)); entry++) {
      const sum = at(sums, load<i32>(at(ids, entry)));
      store<f32>(sum, load<f32>(sum) + dot(at(keys, entry * width), at(queries, i * width), width));
    }
  }
}

export function pickEntries(matrix: usize, owners: usize, ids: usize, picked: usize, entries: i32, classes: i32): void {
  for (let entry = 0; entry < entries; entry++) {
    const place = load<i32>(at(owners, entry)) * classes + load<i32>(at(ids, entry));
    store<f32>(at(picked, entry), load<f32>(at(matrix, place)));
  }
}
