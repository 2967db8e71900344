fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i < p.size) { nextSums[i] = sums[i] + x[i] * x[i]; }
}
