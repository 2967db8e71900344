fn run(sequence: u32, lane: u32) {
  let d = p.d;
  let state = sequence * d;
  for (var j = lane; j < d; j += LANES) { dState[state + j] = select(dy[state + j], 0, p.everyStep == 1); }

  for (var t = lengthOf(sequence); t > 0; t--) {
    let row = starts[t - 1] + sequence;
    for (var j = lane; j < d; j += LANES) {
      let gate = row * 4 * d + j;
      let reset = gates[gate];
      let update = gates[gate + d];
      let candidate = gates[gate + 3 * d];
      var dh = dState[state + j];
      if (p.everyStep == 1) { dh += dy[row * d + j]; }
      let dCandidate = dh * (1 - update) * (1 - candidate * candidate);
      let dReset = dCandidate * gates[gate + 2 * d] * reset * (1 - reset);
      let dUpdate = dh * (previous[row * d + j] - candidate) * update * (1 - update);
      let input = row * 3 * d + j;
      dInputs[input] = dReset;
      dInputs[input + d] = dUpdate;
      dInputs[input + 2 * d] = dCandidate;
      dHidden[input] = dReset;
      dHidden[input + d] = dUpdate;
      dHidden[input + 2 * d] = dCandidate * reset;
      dState[state + j] = dh * update;
    }
    storageBarrier();
    for (var j = lane; j < d; j += LANES) {
      var sum = 0.0;
      for (var i = 0u; i < 3 * d; i++) { sum += dHidden[row * 3 * d + i] * weight[i * d + j]; }
      dState[state + j] += sum;
    }
  }
}
