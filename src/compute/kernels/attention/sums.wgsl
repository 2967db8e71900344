fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  let columns = p.heads * p.width;
  if (i >= p.rows * columns) { return; }
  let row = i / columns;
  let column = i % columns;
  var sum = 0.0;
  for (var n = 0u; n < partnersOf(row); n++) {
    sum += shares[pair(row, n, column / p.width)] * b[partner(row, n) * columns + column];
  }
  sums[i] = p.scale * sum;
}
