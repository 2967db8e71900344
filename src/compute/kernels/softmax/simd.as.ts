import { at, clip, exp, get, log, put, total } from '../vector.as';

function logSumExp(row: usize, classes: i32): f32 {
  let peak = v128.load32_splat(row);
  for (let j = 0; j < classes; j += 4) peak = f32x4.pmax(peak, clip(get(row, j), j, classes, -Infinity));
  peak = f32x4.pmax(peak, v128.shuffle<f32>(peak, peak, 2, 3, 0, 1));
  peak = f32x4.pmax(peak, v128.shuffle<f32>(peak, peak, 1, 0, 3, 2));
  let sum = f32x4.splat(0);
  for (let j = 0; j < classes; j += 4) sum = f32x4.add(sum, clip(exp(f32x4.sub(get(row, j), peak)), j, classes, 0));
  return f32x4.extract_lane(peak, 0) + log(total(sum));
}

export function crossEntropy(
  logits: usize,
  labels: usize,
  losses: usize,
  logSums: usize,
  rows: i32,
  classes: i32,
): void {
  for (let i = 0; i < rows; i++, logits = at(logits, classes)) {
    const logSum = logSumExp(logits, classes);
    store<f32>(at(logSums, i), logSum);
    store<f32>(at(losses, i), logSum - load<f32>(at(logits, load<i32>(at(labels, i)))));
  }
}

export function crossEntropyGradient(
  logits: usize,
  labels: usize,
  logSums: usize,
  dLoss: usize,
  dLogits: usize,
  rows: i32,
  classes: i32,
  scale: f32,
): void {
  const factor = scale * load<f32>(dLoss);
  for (let i = 0; i < rows; i++, logits = at(logits, classes), dLogits = at(dLogits, classes)) {
    const logSum = v128.load32_splat(at(logSums, i));
    for (let j = 0; j < classes; j += 4) {
      put(dLogits, j, classes, f32x4.mul(exp(f32x4.sub(get(logits, j), logSum)), f32x4.splat(factor)));
    }
    const truth = at(dLogits, load<i32>(at(labels, i)));
    store<f32>(truth, load<f32>(truth) - factor);
  }
}

export function sampleLabels(
  logits: usize,
  uniforms: usize,
  labels: usize,
  rows: i32,
  classes: i32,
  scratch: usize,
): void {
  for (let i = 0; i < rows; i++, logits = at(logits, classes)) {
    const logSum = f32x4.splat(logSumExp(logits, classes));
    let remaining = load<f32>(at(uniforms, i)) as f64;
    let label = 0;
    for (; label + 1 < classes; label++) {
      if (label % 4 == 0) v128.store(scratch, exp(f32x4.sub(get(logits, label), logSum)));
      remaining -= load<f32>(at(scratch, label % 4));
      if (remaining < 0) break;
    }
    store<i32>(at(labels, i), label);
  }
}

export function targetShift(
  logits: usize,
  labels: usize,
  shares: usize,
  shift: usize,
  rows: i32,
  classes: i32,
  scale: f32,
): void {
  for (let i = 0; i < rows; i++, logits = at(logits, classes), shift = at(shift, classes)) {
    const logSum = f32x4.splat(logSumExp(logits, classes));
    const factor = scale * load<f32>(at(shares, i));
    for (let j = 0; j < classes; j += 4)
      put(shift, j, classes, f32x4.mul(exp(f32x4.sub(get(logits, j), logSum)), f32x4.splat(-factor)));
    const truth = at(shift, load<i32>(at(labels, i)));
    store<f32>(truth, load<f32>(truth) + factor);
  }
}
