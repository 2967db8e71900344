fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.rows * p.heads) { return; }
  let row = i / p.heads;
  let head = i % p.heads;
  for (var n = 0u; n < partnersOf(row); n++) {
    let other = (partner(row, n) * p.heads + head) * p.width;
    var sum = 0.0;
    for (var j = 0u; j < p.width; j++) { sum += a[i * p.width + j] * b[other + j]; }
    dots[pair(row, n, head)] = p.scale * sum;
  }
}
