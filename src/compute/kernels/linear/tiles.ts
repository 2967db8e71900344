// The tiles that WebGPU's product can use. Each sums in the same order, so the choice changes no result.

export interface Tile {
  /** A workgroup makes `side` × `side` outputs, and reads `depth` of each input at a time. */
  side: number;
  depth: number;
}

export const TILES: Tile[] = [
  { side: 32, depth: 16 },
  { side: 32, depth: 32 },
  { side: 64, depth: 8 },
  { side: 64, depth: 16 },
];

/** A large tile reads less, but a product with few outputs then has too few workgroups to fill a GPU. */
export type ProductKind = 'wide' | 'narrow';

export const kindOf = (m: number, n: number): ProductKind => (m * n >= 2 ** 20 ? 'wide' : 'narrow');

/** Places in `TILES`. `chooseTiles` sets them. */
export const tileFor: Record<ProductKind, number> = { wide: 0, narrow: 0 };
