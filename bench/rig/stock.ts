// RE-NET in TensorFlow.js's own operations, as a peer. It packs its histories as the lab does.
import * as tf from '@tensorflow/tfjs';
import { setWasmPaths, type BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import type { Ids } from '../../src/core/arrays';
import type { SettingValues } from '../../src/core/settings';
import type { Stream } from '../../src/labs/graph/data/stream';
import { bothQueries, indexQueries, pick } from '../../src/labs/graph/models/queries';
import { longestHistoryFirst, packHistories } from '../../src/labs/graph/models/renet/history';

/** The one kernel that the stock backend lacks, without which `gather` has no gradient. */
function supplySegmentSum(): void {
  tf.registerKernel({
    kernelName: 'UnsortedSegmentSum',
    backendName: 'wasm',
    kernelFunc({ inputs, attrs, backend }) {
      const { x, segmentIds } = inputs as Record<string, tf.TensorInfo>;
      const wasm = backend as BackendWasm;
      const out = wasm.makeOutput([attrs?.numSegments as number, ...x.shape.slice(1)], 'float32');
      const [values, ids, sums] = [x, segmentIds, out].map((tensor) => wasm.typedArrayFromHeap(tensor));
      const width = values.length / ids.length;
      sums.fill(0);
      for (let row = 0; row < ids.length; row++)
        for (let j = 0; j < width; j++) sums[ids[row] * width + j] += values[row * width + j];
      return out;
    },
  });
}

export async function startStock(binary?: string): Promise<void> {
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  const names = ['', '-simd', '-threaded-simd'].map((variant) => `tfjs-backend-wasm${variant}.wasm`);
  if (binary) setWasmPaths(Object.fromEntries(names.map((name) => [name, binary])));
  await tf.setBackend('wasm');
  supplySegmentSum();
}

export function stockStep(stream: Stream, settings: SettingValues): (batch: Ids) => void {
  const queries = indexQueries(stream);
  const { entityCount, relationCount } = queries;
  const [d, history, rate] = [settings.dim, settings.history, settings.dropout].map(Number);
  const variable = (...shape: number[]): tf.Variable => tf.variable(tf.randomUniform(shape, -0.1, 0.1));
  const dense = (inputs: number, outputs: number): ((x: tf.Tensor) => tf.Tensor) => {
    const [weight, bias] = [variable(inputs, outputs), variable(outputs)];
    return (x) => tf.add(tf.matMul(x, weight), bias);
  };
  const table = variable(entityCount + relationCount, d);
  const [input, hidden, decoder] = [dense(3 * d, 3 * d), dense(d, 3 * d), dense(3 * d, entityCount)];
  const rowsOf = (ids: Int32Array): tf.Tensor => tf.gather(table, tf.tensor1d(ids, 'int32'));
  const optimiser = tf.train.adam(Number(settings.learningRate));

  function loss(ids: Ids): tf.Scalar {
    const { bags, packing } = packHistories(queries, ids, history);
    const sizes = Array.from(bags.starts.subarray(1), (end, bag) => end - bags.starts[bag]);
    const owners = tf.tensor1d(
      sizes.flatMap((size, bag) => Array<number>(size).fill(bag)),
      'int32',
    );
    const means = tf.div(
      tf.unsortedSegmentSum(rowsOf(bags.ids), owners, sizes.length),
      tf.tensor2d(sizes, [sizes.length, 1]),
    );
    const widths = Array.from(packing.starts.subarray(1), (end, step) => end - packing.starts[step]);
    let state: tf.Tensor = tf.zeros([ids.length, d]);
    for (const x of tf.split(input(tf.dropout(tf.reshape(means, [-1, 3 * d]), rate)), widths)) {
      const [running] = x.shape;
      const [before, ...ended] = running < ids.length ? tf.split(state, [running, ids.length - running]) : [state];
      const [[xr, xz, xn], [hr, hz, hn]] = [x, hidden(before)].map((gates) => tf.split(gates, 3, 1));
      const candidate = tf.tanh(tf.add(xn, tf.mul(tf.sigmoid(tf.add(xr, hr)), hn)));
      state = tf.concat([tf.add(candidate, tf.mul(tf.sigmoid(tf.add(xz, hz)), tf.sub(before, candidate))), ...ended]);
    }
    const parts = [
      rowsOf(pick(queries.subjects, ids)),
      state,
      rowsOf(pick(queries.relations, ids).map((r) => entityCount + r)),
    ];
    const labels = tf.oneHot(tf.tensor1d(pick(queries.answers, ids), 'int32'), entityCount);
    return tf.mul(tf.losses.softmaxCrossEntropy(labels, decoder(tf.dropout(tf.concat(parts, 1), rate))), 2);
  }

  return (batch) =>
    tf.tidy(() => {
      const { grads } = tf.variableGrads(() => loss(longestHistoryFirst(queries, bothQueries(batch), history)));
      const norm = tf.sqrt(tf.addN(Object.values(grads).map((gradient) => tf.sum(tf.square(gradient)))));
      const shrink = tf.minimum(1, tf.div(1, norm));
      optimiser.applyGradients(
        Object.entries(grads).map(([name, gradient]) => ({ name, tensor: tf.mul(gradient, shrink) })),
      );
    });
}
