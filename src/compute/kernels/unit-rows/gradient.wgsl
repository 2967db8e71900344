fn run(row: u32, lane: u32) {
  let start = row * p.width;
  var along = 0.0;
  for (var j = lane; j < p.width; j += LANES) { along += dy[start + j] * y[start + j]; }
  along = sumAcross(lane, along);
  for (var j = lane; j < p.width; j += LANES) { dx[start + j] = inverses[row] * (dy[start + j] - along * y[start + j]); }
}
