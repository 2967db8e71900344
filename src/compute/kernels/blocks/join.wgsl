fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.rows * rowWidth()) { return; }
  let at = placeOf(i);
  switch (at.piece) {
    case 0: { whole[at.inWhole] = a[at.within]; }
    case 1: { whole[at.inWhole] = b[at.within]; }
    default: { whole[at.inWhole] = c[at.within]; }
  }
}
