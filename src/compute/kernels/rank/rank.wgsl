fn cost(logit: f32, truth: f32) -> f32 { return f32(logit > truth) + 0.5 * f32(logit == truth); }

fn run(query: u32, lane: u32) {
  let start = rowOf[query] * p.classes;
  let truth = logits[start + labels[query]];
  var ahead = 0.0;
  for (var j = lane; j < p.classes; j += LANES) { ahead += cost(logits[start + j], truth); }
  for (var i = starts[query] + lane; i < starts[query + 1]; i += LANES) { ahead -= cost(logits[start + leftOut[i]], truth); }
  ahead = sumAcross(lane, ahead);
  // WGSL may assume that there is no NaN, so the test is on the bits. The label tied with itself, hence 0.5 and not 1.
  let finite = (bitcast<u32>(truth) & 0x7f800000u) != 0x7f800000u;
  if (lane == 0) { ranks[query] = select(0, 0.5 + ahead, finite); }
}
