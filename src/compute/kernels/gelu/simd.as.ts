import { exp, get, multiplyAdd, put } from '../vector.as';

/** With `slope`, it gives the gradient, for which it reads dy. */
export function gelu(x: usize, dy: usize, y: usize, size: i32, slope: bool): void {
  const one = f32x4.splat(1);
  for (let i = 0; i < size; i += 4) {
    const v = get(x, i);
    const density = f32x4.mul(f32x4.splat(0.39894228), exp(f32x4.mul(f32x4.mul(v, v), f32x4.splat(-0.5))));
    const t = f32x4.div(one, multiplyAdd(f32x4.abs(v), f32x4.splat(0.2316419), one));
    let series = multiplyAdd(t, f32x4.splat(1.3302744), f32x4.splat(-1.821256));
    series = multiplyAdd(t, series, f32x4.splat(1.7814779));
    series = multiplyAdd(t, series, f32x4.splat(-0.35656378));
    series = multiplyAdd(t, series, f32x4.splat(0.31938153));
    const tail = f32x4.mul(f32x4.mul(density, t), series);
    const below = v128.bitselect(tail, f32x4.sub(one, tail), f32x4.lt(v, f32x4.splat(0)));
    put(y, i, size, slope ? f32x4.mul(get(dy, i), multiplyAdd(v, density, below)) : f32x4.mul(v, below));
  }
}
