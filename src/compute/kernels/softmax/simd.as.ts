import { at, clip, edge, exp, get, log, put, total } from '../vector.as';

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
  _scratch: usize,
  part: i32,
  parts: i32,
): void {
  for (let i = edge(rows, part, parts), end = edge(rows, part + 1, parts); i < end; i++) {
    const row = at(logits, i * classes);
    const logSum = logSumExp(row, classes);
    store<f32>(at(logSums, i), logSum);
    store<f32>(at(losses, i), logSum - load<f32>(at(row, load<i32>(at(labels, i)))));
  }
}

/** Writes factor · (a row's softmax − its label, one-hot). */
function lessLabel(row: usize, logSum: f32, label: i32, factor: f32, target: usize, classes: i32): void {
  for (let j = 0; j < classes; j += 4)
    put(target, j, classes, f32x4.mul(exp(f32x4.sub(get(row, j), f32x4.splat(logSum))), f32x4.splat(factor)));
  store<f32>(at(target, label), load<f32>(at(target, label)) - factor);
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
  _scratch: usize,
  part: i32,
  parts: i32,
): void {
  const factor = scale * load<f32>(dLoss);
  for (let i = edge(rows, part, parts), end = edge(rows, part + 1, parts); i < end; i++) {
    const logSum = load<f32>(at(logSums, i));
    lessLabel(at(logits, i * classes), logSum, load<i32>(at(labels, i)), factor, at(dLogits, i * classes), classes);
  }
}

export function sampleLabels(
  logits: usize,
  uniforms: usize,
  labels: usize,
  rows: i32,
  classes: i32,
  scratch: usize,
  part: i32,
  parts: i32,
): void {
  for (let i = edge(rows, part, parts), end = edge(rows, part + 1, parts); i < end; i++) {
    const row = at(logits, i * classes);
    const logSum = f32x4.splat(logSumExp(row, classes));
    let remaining = load<f32>(at(uniforms, i)) as f64;
    let label = 0;
    for (; label + 1 < classes; label++) {
      if (label % 4 == 0) v128.store(scratch, exp(f32x4.sub(get(row, label), logSum)));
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
  _scratch: usize,
  part: i32,
  parts: i32,
): void {
  for (let i = edge(rows, part, parts), end = edge(rows, part + 1, parts); i < end; i++) {
    const row = at(logits, i * classes);
    const factor = -scale * load<f32>(at(shares, i));
    lessLabel(row, logSumExp(row, classes), load<i32>(at(labels, i)), factor, at(shift, i * classes), classes);
  }
}
