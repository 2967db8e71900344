fn run(row: u32, lane: u32) {
  let start = row * p.width;
  var squares = 0.0;
  for (var j = lane; j < p.width; j += LANES) { squares += x[start + j] * x[start + j]; }
  let inverse = inverseSqrt(sumAcross(lane, squares) + 1e-20);
  for (var j = lane; j < p.width; j += LANES) { y[start + j] = x[start + j] * inverse; }
  if (lane == 0) { inverses[row] = inverse; }
}
