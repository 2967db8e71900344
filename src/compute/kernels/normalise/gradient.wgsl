fn run(row: u32, lane: u32) {
  let start = row * p.width;
  var sum = 0.0;
  var along = 0.0;
  for (var j = lane; j < p.width; j += LANES) {
    sum += dy[start + j];
    along += dy[start + j] * y[start + j];
  }
  sum = p.centre * sumAcross(lane, sum);
  along = p.share * sumAcross(lane, along);
  for (var j = lane; j < p.width; j += LANES) {
    dx[start + j] = inverses[row] * (dy[start + j] - sum - along * y[start + j]);
  }
}
