fn run(row: u32, lane: u32) {
  let start = row * p.width;
  var sum = 0.0;
  var along = 0.0;
  for (var j = lane; j < p.width; j += LANES) {
    sum += dy[start + j] * gain[j];
    along += dy[start + j] * gain[j] * z[start + j];
  }
  sum = sumAcross(lane, sum) / f32(p.width);
  along = sumAcross(lane, along) / f32(p.width);
  for (var j = lane; j < p.width; j += LANES) {
    dx[start + j] = inverses[row] * (dy[start + j] * gain[j] - sum - along * z[start + j]);
  }
}
