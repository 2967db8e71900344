// The sequences of a part advance together, so each step's hidden weights are one matrix product.
import { addProduct } from '../linear/simd.as';
import { at, edge, get, multiplyAdd, put, sigmoid, tanh } from '../vector.as';

export function gruForward(
  inputs: usize,
  weight: usize,
  bias: usize,
  starts: usize,
  last: usize,
  states: usize,
  previous: usize,
  gates: usize,
  sequences: i32,
  steps: i32,
  d: i32,
  everyStep: bool,
  mayRound: bool,
  scratch: usize,
  part: i32,
  parts: i32,
): void {
  const skipped = edge(sequences, part, parts);
  const own = edge(sequences, part + 1, parts) - skipped;
  last = at(last, skipped * d);
  memory.fill(last, 0, at(0, own * d));
  for (let t = 0; t < steps; t++) {
    const first = load<i32>(at(starts, t)) + skipped;
    const running = min(own, load<i32>(at(starts, t + 1)) - first);
    if (running <= 0) break;
    memory.copy(at(previous, first * d), last, at(0, running * d));
    for (let i = 0; i < running; i++) memory.copy(at(gates, (first + i) * 4 * d), bias, at(0, 3 * d));
    if (t > 0)
      addProduct(last, d, 1, weight, d, 1, at(gates, first * 4 * d), 4 * d, running, 3 * d, d, mayRound, scratch);

    for (let i = 0; i < running; i++) {
      const input = at(inputs, (first + i) * 3 * d);
      const gate = at(gates, (first + i) * 4 * d);
      const state = at(last, i * d);
      for (let j = 0; j < 2 * d; j += 4) put(gate, j, 2 * d, sigmoid(f32x4.add(get(input, j), get(gate, j))));
      for (let j = 0; j < d; j += 4) {
        const candidate = tanh(multiplyAdd(get(gate, j), get(gate, 2 * d + j), get(input, 2 * d + j)));
        put(gate, 3 * d + j, 4 * d, candidate);
        put(state, j, d, multiplyAdd(get(gate, d + j), f32x4.sub(get(state, j), candidate), candidate));
      }
    }
    if (everyStep) memory.copy(at(states, first * d), last, at(0, running * d));
  }
}

function sigmoidSlope(output: v128): v128 {
  return f32x4.mul(output, f32x4.sub(f32x4.splat(1), output));
}

export function gruBackward(
  dy: usize,
  weight: usize,
  starts: usize,
  previous: usize,
  gates: usize,
  dInputs: usize,
  dHidden: usize,
  dState: usize,
  sequences: i32,
  steps: i32,
  d: i32,
  everyStep: bool,
  mayRound: bool,
  scratch: usize,
  part: i32,
  parts: i32,
): void {
  const one = f32x4.splat(1);
  const skipped = edge(sequences, part, parts);
  const own = edge(sequences, part + 1, parts) - skipped;
  dState = at(dState, skipped * d);
  if (everyStep) memory.fill(dState, 0, at(0, own * d));
  else memory.copy(dState, at(dy, skipped * d), at(0, own * d));
  for (let t = steps - 1; t >= 0; t--) {
    const first = load<i32>(at(starts, t)) + skipped;
    const running = min(own, load<i32>(at(starts, t + 1)) - first);
    if (running <= 0) continue;
    for (let i = 0; i < running; i++) {
      const gate = at(gates, (first + i) * 4 * d);
      const before = at(previous, (first + i) * d);
      const dInput = at(dInputs, (first + i) * 3 * d);
      const dGate = at(dHidden, (first + i) * 3 * d);
      const state = at(dState, i * d);
      for (let j = 0; j < d; j += 4) {
        const reset = get(gate, j);
        const update = get(gate, d + j);
        const candidate = get(gate, 3 * d + j);
        const dh = everyStep ? f32x4.add(get(state, j), get(dy, (first + i) * d + j)) : get(state, j);
        const tanhSlope = f32x4.sub(one, f32x4.mul(candidate, candidate));
        const dCandidate = f32x4.mul(f32x4.mul(dh, f32x4.sub(one, update)), tanhSlope);
        const dReset = f32x4.mul(f32x4.mul(dCandidate, get(gate, 2 * d + j)), sigmoidSlope(reset));
        const dUpdate = f32x4.mul(f32x4.mul(dh, f32x4.sub(get(before, j), candidate)), sigmoidSlope(update));
        put(dInput, j, d, dReset);
        put(dInput, d + j, 2 * d, dUpdate);
        put(dInput, 2 * d + j, 3 * d, dCandidate);
        put(dGate, j, d, dReset);
        put(dGate, d + j, 2 * d, dUpdate);
        put(dGate, 2 * d + j, 3 * d, f32x4.mul(dCandidate, reset));
        put(state, j, d, f32x4.mul(dh, update));
      }
    }
    if (t > 0)
      addProduct(at(dHidden, first * 3 * d), 3 * d, 1, weight, 1, d, dState, d, running, d, 3 * d, mayRound, scratch);
  }
}
