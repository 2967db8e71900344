import { setFlagsFromString } from 'node:v8';
import { hasRelaxedSimd } from '../../compute/relaxed-simd';

/** Node 20 keeps relaxed SIMD behind a flag. With it on, the command runs the same kernels as the page. */
export function enableRelaxedSimd(): void {
  if (!hasRelaxedSimd()) setFlagsFromString('--experimental-wasm-relaxed-simd');
}
