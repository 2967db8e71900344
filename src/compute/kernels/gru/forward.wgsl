// A workgroup takes one sequence through all of its steps, so the whole recurrence is one dispatch.

// The clamp keeps exp finite, which some drivers need.
fn sigmoid(x: f32) -> f32 { return 1 / (1 + exp(-clamp(x, -60, 60))); }

fn run(sequence: u32, lane: u32) {
  let d = p.d;
  let steps = lengthOf(sequence);
  for (var j = lane; j < d; j += LANES) { last[sequence * d + j] = 0; }

  for (var t = 0u; t < steps; t++) {
    let row = starts[t] + sequence;
    for (var j = lane; j < d; j += LANES) { previous[row * d + j] = last[sequence * d + j]; }
    storageBarrier();
    for (var j = lane; j < d; j += LANES) {
      var hidden = vec3f(bias[j], bias[d + j], bias[2 * d + j]);
      for (var i = 0u; i < d; i++) {
        let column = vec3f(weight[j * d + i], weight[(d + j) * d + i], weight[(2 * d + j) * d + i]);
        hidden += previous[row * d + i] * column;
      }
      let input = row * 3 * d + j;
      let reset = sigmoid(inputs[input] + hidden.x);
      let update = sigmoid(inputs[input + d] + hidden.y);
      let candidate = 2 * sigmoid(2 * (inputs[input + 2 * d] + reset * hidden.z)) - 1;
      let gate = row * 4 * d + j;
      gates[gate] = reset;
      gates[gate + d] = update;
      gates[gate + 2 * d] = hidden.z;
      gates[gate + 3 * d] = candidate;
      last[sequence * d + j] = candidate + update * (previous[row * d + j] - candidate);
      if (p.everyStep == 1) { states[row * d + j] = last[sequence * d + j]; }
    }
  }
}
