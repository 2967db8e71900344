/** x·Φ(x), by the series Φ(x) = ½ + φ(x)·(x + x³/3 + x⁵/15 + …). */
export function gelu(x: number): number {
  let [term, series] = [x, 0];
  for (let odd = 3; odd < 400; odd += 2) {
    series += term;
    term *= (x * x) / odd;
  }
  return x * (0.5 + (series * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI));
}
