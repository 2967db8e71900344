import { describe, expect, test } from 'vitest';
import { distinctPoints } from '../../../src/clustering/distances';
import { hdbscan, NOISE } from '../../../src/clustering/hdbscan';
import { orient, project } from '../../../src/clustering/projection';
import { spanningTree, squaredCoreDistances } from '../../../src/clustering/spanning-tree';
import { mean, sum } from '../../../src/core/arrays';
import { Random } from '../../../src/core/random';
import { finish } from '../../../src/core/work';
import cases from '../../fixtures/hdbscan.json';
import { expectClose } from '../../support/close';

const pointsOf = ({ table, rows }) =>
  distinctPoints({
    table: Float32Array.from(table.flat()),
    width: table[0].length,
    parts: rows[0].length,
    rows: Uint32Array.from(rows.flat()),
  });

/** Names each cluster after its first point. */
const canonical = (labels) => [...labels].map((label) => (label === NOISE ? NOISE : labels.indexOf(label)));

function adjustedRandIndex(a, b) {
  const pairsWithin = (keys) =>
    sum([...new Set(keys)].map((key) => keys.filter((other) => other === key).length).map((n) => (n * (n - 1)) / 2));
  const [both, inA, inB] = [a.map((label, i) => `${label} ${b[i]}`), a, b].map(pairsWithin);
  const byChance = (inA * inB) / ((a.length * (a.length - 1)) / 2);
  return (both - byChance) / ((inA + inB) / 2 - byChance);
}

describe.each(cases)("against Python's hdbscan: $name", (expected) => {
  const points = pointsOf(expected);

  test('core distances and the weight of the spanning tree', async () => {
    const cores = await finish(squaredCoreDistances(points, 5));
    expectClose(
      [...points.distinctOf].map((point) => Math.sqrt(cores[point])),
      expected.cores,
      1e-6,
    );
    const edges = await finish(spanningTree(points, cores));
    expect(edges).toHaveLength(expected.rows.length - 1);
    expectClose(sum(edges.map(({ distance }) => distance)), expected.treeWeight, 1e-6);
  });

  test(expected.stable ? 'equal labels' : "labels as near as Python's own are to each other", async () => {
    const { labels } = await finish(hdbscan(points, 5));
    if (expected.stable) expect(canonical(labels)).toEqual(canonical(expected.labels));
    else expect(adjustedRandIndex([...labels], expected.labels)).toBeGreaterThanOrEqual(0.9);
  });

  // Where Python's own labels depend on the order of the rows, so do its exemplars.
  if (!expected.exemplars) return;
  test('equal exemplars', async () => {
    const { exemplars } = await finish(hdbscan(points, 5));
    const sorted = (groups) => groups.map((group) => group.toSorted((a, b) => a - b).join()).sort();
    expect(sorted(exemplars)).toEqual(sorted(expected.exemplars));
  });
});

describe('the projection', () => {
  test('a picture that was turned and mirrored is put back', () => {
    const guides = [
      [1, 0],
      [0, 2],
      [-3, -1],
      [2, -1],
    ];
    const moved = guides.map(([x, y]) => [0.6 * x + 0.8 * y + 5, 0.8 * x - 0.6 * y]);
    expectClose(orient(moved, guides.with(1, undefined)), guides);
  });

  test('far blobs stay apart', () => {
    const blobs = cases.find(({ name }) => name === 'larger blobs');
    const spots = project(pointsOf(blobs), [], new Random(0));
    const gaps = (together) =>
      spots.flatMap(([x, y], i) =>
        spots
          .filter((_, j) => (blobs.labels[i] === blobs.labels[j]) === together)
          .map(([u, v]) => Math.hypot(x - u, y - v)),
      );
    expect(mean(gaps(false))).toBeGreaterThan(2 * mean(gaps(true)));
  });
});
