fn run(row: u32, lane: u32) {
  let start = row * p.width;
  var sum = 0.0;
  for (var j = lane; j < p.width; j += LANES) { sum += x[start + j]; }
  let mean = p.centre * sumAcross(lane, sum);
  var squares = 0.0;
  for (var j = lane; j < p.width; j += LANES) { squares += (x[start + j] - mean) * (x[start + j] - mean); }
  let inverse = inverseSqrt(p.share * sumAcross(lane, squares) + p.epsilon);
  for (var j = lane; j < p.width; j += LANES) { y[start + j] = (x[start + j] - mean) * inverse; }
  if (lane == 0) { inverses[row] = inverse; }
}
