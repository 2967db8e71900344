// A thread copies one number. It belongs to the first, second or third piece, at `within`.
struct Place { inWhole: u32, piece: u32, within: u32 }

fn rowWidth() -> u32 { return p.aWidth + p.bWidth + p.cWidth; }

fn placeOf(i: u32) -> Place {
  let row = i / rowWidth();
  let column = i % rowWidth();
  let inWhole = p.start + row * p.step + column;
  if (column < p.aWidth) { return Place(inWhole, 0, row * p.aWidth + column); }
  if (column < p.aWidth + p.bWidth) { return Place(inWhole, 1, row * p.bWidth + column - p.aWidth); }
  return Place(inWhole, 2, row * p.cWidth + column - p.aWidth - p.bWidth);
}
