fn run(row: u32, lane: u32) {
  let start = row * p.classes;
  for (var j = lane; j < p.classes; j += LANES) { sums[start + j] = logits[start + j] + table[rowOf[row] * p.classes + j]; }
  storageBarrier();
  for (var entry = starts[row] + lane; entry < starts[row + 1]; entry += LANES) {
    var score = 0.0;
    for (var j = 0u; j < p.width; j++) { score += keys[entry * p.width + j] * queries[row * p.width + j]; }
    sums[start + ids[entry]] += score;
  }
}
