fn run(group: u32, lane: u32) {
  let column = group * LANES + lane;
  if (column >= p.width) { return; }
  var ofGain = 0.0;
  var ofBias = 0.0;
  for (var i = column; i < p.rows * p.width; i += p.width) {
    ofGain += dy[i] * z[i];
    ofBias += dy[i];
  }
  dGain[column] = ofGain;
  dBias[column] = ofBias;
}
