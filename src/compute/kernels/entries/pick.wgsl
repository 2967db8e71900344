fn run(group: u32, lane: u32) {
  let entry = group * LANES + lane;
  if (entry < p.entries) { picked[entry] = matrix[owners[entry] * p.classes + ids[entry]]; }
}
