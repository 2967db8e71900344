fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i < p.size) { y[i] = select(x[i], 0, signs[i] <= 0); }
}
