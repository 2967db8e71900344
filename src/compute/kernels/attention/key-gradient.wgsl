fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.rows * p.heads) { return; }
  let row = i / p.heads;
  let head = i % p.heads;
  for (var j = 0u; j < p.width; j++) {
    var dKey = 0.0;
    var dValue = 0.0;
    for (var n = 0u; n < partnersOf(row); n++) {
      let place = pair(row, n, head);
      let other = partnersPart(row, n, head) + j;
      dKey += dScores[place] * queries[other];
      dValue += shares[place] * kept[place] * dy[other];
    }
    dKeys[i * p.width + j] = dKey;
    dValues[i * p.width + j] = dValue;
  }
}
