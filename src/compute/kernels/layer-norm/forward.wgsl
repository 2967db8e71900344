fn inputAt(i: u32) -> f32 { return x[i] + select(0.0, residual[i], p.hasResidual == 1); }

fn run(row: u32, lane: u32) {
  let start = row * p.width;
  var sum = 0.0;
  for (var j = lane; j < p.width; j += LANES) { sum += inputAt(start + j); }
  let mean = sumAcross(lane, sum) / f32(p.width);
  var squares = 0.0;
  for (var j = lane; j < p.width; j += LANES) {
    z[start + j] = inputAt(start + j) - mean;
    squares += z[start + j] * z[start + j];
  }
  let inverse = inverseSqrt(sumAcross(lane, squares) / f32(p.width) + p.epsilon);
  for (var j = lane; j < p.width; j += LANES) {
    z[start + j] *= inverse;
    y[start + j] = z[start + j] * gain[j] + bias[j];
  }
  if (lane == 0) { inverses[row] = inverse; }
}
