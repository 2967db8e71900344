fn partnersOf(row: u32) -> u32 { return links[4 * row + 1]; }
fn partner(row: u32, n: u32) -> u32 { return links[4 * row] + n; }
fn pair(row: u32, n: u32, head: u32) -> u32 { return (links[4 * row + 2] + n * links[4 * row + 3]) * p.heads + head; }
fn partnersPart(row: u32, n: u32, head: u32) -> u32 { return (partner(row, n) * p.heads + head) * p.width; }
