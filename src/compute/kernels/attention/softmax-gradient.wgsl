fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.rows * p.heads) { return; }
  let row = i / p.heads;
  let head = i % p.heads;
  var mean = 0.0;
  for (var n = 0u; n < partnersOf(row); n++) { mean += y[pair(row, n, head)] * dy[pair(row, n, head)]; }
  for (var n = 0u; n < partnersOf(row); n++) {
    let place = pair(row, n, head);
    dx[place] = y[place] * (dy[place] - mean);
  }
}
