fn run(row: u32, lane: u32) {
  let logSum = logSumExp(row, lane);
  for (var j = lane; j < p.classes; j += LANES) {
    let i = row * p.classes + j;
    shift[i] = p.scale * shares[row] * (f32(j == labels[row]) - exp(logits[i] - logSum));
  }
}
