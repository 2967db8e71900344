fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.rows * p.heads) { return; }
  let row = i / p.heads;
  let head = i % p.heads;
  let count = partnersOf(row);
  var peak = -3e38;
  for (var n = 0u; n < count; n++) {
    let other = partnersPart(row, n, head);
    var score = 0.0;
    for (var j = 0u; j < p.width; j++) { score += queries[i * p.width + j] * keys[other + j]; }
    shares[pair(row, n, head)] = p.scale * score;
    peak = max(peak, p.scale * score);
  }
  var total = 0.0;
  for (var n = 0u; n < count; n++) { total += exp(shares[pair(row, n, head)] - peak); }
  for (var n = 0u; n < count; n++) { shares[pair(row, n, head)] = exp(shares[pair(row, n, head)] - peak) / total; }
  for (var j = 0u; j < p.width; j++) {
    var sum = 0.0;
    for (var n = 0u; n < count; n++) {
      let place = pair(row, n, head);
      sum += shares[place] * kept[place] * values[partnersPart(row, n, head) + j];
    }
    mixed[i * p.width + j] = sum;
  }
}
