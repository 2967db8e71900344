import * as tf from '@tensorflow/tfjs';
import { readBack } from '../../kernel';
import { product } from '.';
import { kindOf, tileFor, TILES, type ProductKind } from './tiles';

/** m, n and k: a decoder's product, and that of its gradient. */
const SHAPES = [
  [512, 2048, 128],
  [512, 256, 1024],
];
/** Waiting for a GPU takes a millisecond or so, so products are repeated until they take much longer. */
const LEAST_MS = 20;

async function timeOf(a: tf.Tensor, b: tf.Tensor, repeats: number): Promise<number> {
  const began = performance.now();
  for (let i = 0; i < repeats; i++) tf.tidy(() => void product(a, b, 'b'));
  // Reading anything back waits for all that came before.
  await readBack(() => product(tf.ones([1, 1]), tf.ones([1, 1]), 'b'));
  return performance.now() - began;
}

async function gigaflopsOf(m: number, n: number, k: number): Promise<number> {
  const [a, b] = [tf.ones([m, k]), tf.ones([n, k])];
  try {
    // The first product pays for compiling.
    await timeOf(a, b, 1);
    for (let repeats = 1; ; repeats *= 2) {
      const ms = await timeOf(a, b, repeats);
      if (ms >= LEAST_MS) return (2 * m * n * k * repeats) / ms / 1e6;
    }
  } finally {
    tf.dispose([a, b]);
  }
}

export interface TileSpeeds {
  kind: ProductKind;
  shape: number[];
  /** For each of `TILES`. */
  gigaflops: number[];
}

/** Times every tile on this GPU, and has each kind of product use its quickest from now on. */
export async function chooseTiles(): Promise<TileSpeeds[]> {
  const speeds: TileSpeeds[] = [];
  for (const shape of SHAPES) {
    const [m, n, k] = shape;
    const [kind, gigaflops] = [kindOf(m, n), [] as number[]];
    for (const place of TILES.keys()) {
      tileFor[kind] = place;
      gigaflops.push(await gigaflopsOf(m, n, k));
    }
    tileFor[kind] = gigaflops.indexOf(Math.max(...gigaflops));
    speeds.push({ kind, shape, gigaflops });
  }
  return speeds;
}
