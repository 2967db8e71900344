fn run(group: u32, lane: u32) {
  let i = group * LANES + lane;
  if (i >= p.rows * rowWidth()) { return; }
  let at = placeOf(i);
  switch (at.piece) {
    case 0: { a[at.within] = whole[at.inWhole]; }
    case 1: { b[at.within] = whole[at.inWhole]; }
    default: { c[at.within] = whole[at.inWhole]; }
  }
}
