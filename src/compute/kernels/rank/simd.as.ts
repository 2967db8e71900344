import { at, clip, edge, get, total } from '../vector.as';

export function rank(
  logits: usize,
  rowOf: usize,
  labels: usize,
  starts: usize,
  leftOut: usize,
  ranks: usize,
  count: i32,
  classes: i32,
  _scratch: usize,
  part: i32,
  parts: i32,
): void {
  for (let i = edge(count, part, parts), end = edge(count, part + 1, parts); i < end; i++) {
    const row = at(logits, load<i32>(at(rowOf, i)) * classes);
    const truth = load<f32>(at(row, load<i32>(at(labels, i))));
    const truths = f32x4.splat(truth);
    // In halves: a greater score passes both comparisons and an equal one passes one. A true lane is −1.
    let counts = i32x4.splat(0);
    for (let j = 0; j < classes; j += 4) {
      const scores = clip(get(row, j), j, classes, -Infinity);
      counts = i32x4.sub(counts, i32x4.add(f32x4.gt(scores, truths), f32x4.ge(scores, truths)));
    }
    let halves = total(f32x4.convert_i32x4_s(counts));
    for (let entry = load<i32>(at(starts, i)); entry < load<i32>(at(starts, i + 1)); entry++) {
      const score = load<f32>(at(row, load<i32>(at(leftOut, entry))));
      halves -= f32(i32(score > truth) + i32(score >= truth));
    }
    // The label tied with itself, which is half of the 1 that a rank starts from.
    store<f32>(at(ranks, i), isFinite(truth) ? (1 + halves) / 2 : 0);
  }
}
