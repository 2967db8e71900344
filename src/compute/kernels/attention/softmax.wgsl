fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.rows * p.heads) { return; }
  let row = i / p.heads;
  let head = i % p.heads;
  var peak = x[pair(row, 0, head)];
  for (var n = 1u; n < partnersOf(row); n++) { peak = max(peak, x[pair(row, n, head)]); }
  var sum = 0.0;
  for (var n = 0u; n < partnersOf(row); n++) { sum += exp(x[pair(row, n, head)] - peak); }
  for (var n = 0u; n < partnersOf(row); n++) { y[pair(row, n, head)] = exp(x[pair(row, n, head)] - peak) / sum; }
}
