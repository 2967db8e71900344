fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.rows * p.heads) { return; }
  let row = i / p.heads;
  let head = i % p.heads;
  let count = partnersOf(row);
  var mean = 0.0;
  for (var n = 0u; n < count; n++) {
    let place = pair(row, n, head);
    let other = partnersPart(row, n, head);
    var dShare = 0.0;
    for (var j = 0u; j < p.width; j++) { dShare += dy[i * p.width + j] * values[other + j]; }
    dScores[place] = dShare * kept[place];
    mean += shares[place] * dScores[place];
  }
  for (var n = 0u; n < count; n++) {
    let place = pair(row, n, head);
    dScores[place] = p.scale * shares[place] * (dScores[place] - mean);
  }
  for (var j = 0u; j < p.width; j++) {
    var sum = 0.0;
    for (var n = 0u; n < count; n++) { sum += dScores[pair(row, n, head)] * keys[partnersPart(row, n, head) + j]; }
    dQueries[i * p.width + j] = sum;
  }
}
