import { UMAP } from 'umap-js';
import { mean } from '../core/arrays';
import type { Random } from '../core/random';
import type { DistinctPoints } from './distances';

export type Spot = [x: number, y: number];

const NEIGHBOURS = 12;
const EPOCHS = 120;

export function centre(spots: Spot[]): Spot {
  return [mean(spots.map(([x]) => x)), mean(spots.map(([, y]) => y))];
}

/** Turns or mirrors a picture about its centre so that it lies as near to the guides as it can (Procrustes). */
export function orient(spots: Spot[], guides: (Spot | undefined)[]): Spot[] {
  const [middleX, middleY] = centre(spots);
  const centred = spots.map(([x, y]): Spot => [x - middleX, y - middleY]);
  const [guideX, guideY] = centre(guides.filter((guide) => guide !== undefined));
  const [straight, mirrored] = [1, -1].map((flip) => {
    let [along, across] = [0, 0];
    guides.forEach((guide, i) => {
      if (!guide) return;
      const [x, y, towardX, towardY] = [centred[i][0], flip * centred[i][1], guide[0] - guideX, guide[1] - guideY];
      along += x * towardX + y * towardY;
      across += x * towardY - y * towardX;
    });
    return { flip, angle: Math.atan2(across, along), fit: Math.hypot(along, across) };
  });
  const { flip, angle } = mirrored.fit > straight.fit ? mirrored : straight;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return centred.map(([x, y]) => [cos * x - sin * flip * y, sin * x + cos * flip * y]);
}

/** A UMAP picture of distinct points. Points with a guide start there, and the picture is turned to match them. */
export function project(points: DistinctPoints, guides: (Spot | undefined)[], random: Random): Spot[] {
  if (points.count <= 3) return points.copies.map((_, i) => [i % 2, i >> 1]);
  const nNeighbors = Math.min(NEIGHBOURS, points.count - 1);
  const neighbours: number[][] = [];
  const distances: number[][] = [];
  for (let point = 0; point < points.count; point++) {
    const { nearest, squared } = points.nearestTo(point, nNeighbors);
    neighbours.push(nearest);
    distances.push(neighbours[point].map((other) => Math.sqrt(squared[other])));
  }
  const umap = new UMAP({ nNeighbors, nEpochs: EPOCHS, minDist: 0.9, spread: 1.2, random: () => random.float() });
  umap.setPrecomputedKNN(neighbours, distances);
  // Given neighbours, UMAP reads nothing from its data but the number of rows.
  umap.initializeFit(neighbours);
  const spots = umap.getEmbedding() as Spot[];
  guides.forEach((guide, i) => guide?.forEach((value, axis) => (spots[i][axis] = value + random.float() - 0.5)));
  for (let epoch = 0; epoch < EPOCHS; epoch++) umap.step();
  return orient(spots, guides);
}
