import { describe, expect, test } from 'vitest';
import { leadingAxes } from '../../../src/clustering/axes';
import { cure } from '../../../src/clustering/cure';
import { kMeans, lloyd } from '../../../src/clustering/kmeans';
import { dot } from '../../../src/clustering/vectors';
import { Random } from '../../../src/core/random';
import { finish } from '../../../src/core/work';
import { tfIdf } from '../../../src/labs/social/data/categories';
import fixture from '../../fixtures/clusters.json';
import { expectClose } from '../../support/close';

const vectors = (rows) => rows.map((row) => Float32Array.from(row));
const ascending = (a, b) => a - b;

describe.each(fixture.cases)('$name', (expected) => {
  const points = vectors(expected.points);

  test("CURE finds pyclustering's clusters and representatives", async () => {
    const found = await finish(cure(points, 5));
    expect(found).toHaveLength(5);
    for (const { members, representatives } of expected.cure) {
      const cluster = found.find((own) => own.members.includes(members[0]));
      expect(cluster.members.toSorted(ascending)).toEqual(members);
      const shuffleTasks = (rows) => rows.map((row) => [...row]).sort((a, b) => a[0] - b[0]);
      expectClose(shuffleTasks(cluster.representatives), shuffleTasks(representatives));
    }
  });

  test("k-means settles where scikit-learn's does from the same start, and its own starts find the best", async () => {
    const { labels, inertia } = await finish(lloyd(points, points.slice(0, 5)));
    expect(labels).toEqual(expected.labels);
    expectClose(inertia, expected.inertia);
    expectClose((await finish(kMeans(points, 5, new Random('k'), 30))).inertia, expected.bestInertia, 0.01);
  });

  test("the leading axes are NumPy's singular vectors", async () => {
    const rows = points.map((values) => ({ columns: [...values.keys()], values }));
    const axes = await finish(
      leadingAxes(rows, { width: points[0].length, count: 2, rounds: 200 }, new Random('axes')),
    );
    expectClose(
      expected.axes.map((axis, i) =>
        Math.abs(
          dot(
            axis,
            axes.map((row) => row[i]),
          ),
        ),
      ),
      [1, 1],
    );
  });
});

test('CURE joins clusters that its first pass met in different parts', async () => {
  const random = new Random('blobs');
  const points = vectors(Array.from({ length: 1300 }, (_, i) => [10 * (i % 3) + random.float(), random.float()]));
  const found = await finish(cure(points, 3));
  expect(found.map(({ members }) => new Set(members.map((i) => i % 3)).size)).toEqual([1, 1, 1]);
  expect(found.flatMap(({ members }) => members).sort(ascending)).toEqual([...points.keys()]);
});

test('k-means gives no more clusters than there are distinct points', async () => {
  const { centres, inertia } = await finish(kMeans(vectors([[1], [1], [4], [4], [1]]), 5, new Random('few')));
  expect([centres.map(([x]) => x).sort(), inertia]).toEqual([[1, 4], 0]);
});

test("TF-IDF gives scikit-learn's similarities", () => {
  const { rows, width } = tfIdf(fixture.tfidf.texts);
  const dense = rows.map(({ columns, values }) =>
    Array.from({ length: width }, (_, j) => values[columns.indexOf(j)] ?? 0),
  );
  expectClose(
    dense.map((a) => dense.map((b) => dot(a, b))),
    fixture.tfidf.similarities,
  );
});
