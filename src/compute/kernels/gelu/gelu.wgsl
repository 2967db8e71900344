fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.size) { return; }
  let v = x[i];
  let density = 0.39894228 * exp(max(-0.5 * v * v, -60));
  let t = 1 / (1 + 0.2316419 * abs(v));
  let tail = density * t * (0.31938153 + t * (-0.35656378 + t * (1.7814779 + t * (-1.821256 + t * 1.3302744))));
  let below = select(1 - tail, tail, v < 0);
  y[i] = select(v * below, dy[i] * (below + v * density), p.slope == 1);
}
