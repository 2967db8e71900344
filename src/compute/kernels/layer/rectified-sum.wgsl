fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i < p.size) { y[i] = select(a[i] + b[i], 0, a[i] + b[i] < 0); }
}
