import { expect, test } from 'vitest';
import { presetExperiment } from '../../../src/experiment/experiment';
import { expand } from '../../../src/experiment/runs';
import { BackendSelector } from '../../../src/runtime/backend-selector';

const [spec] = expand(presetExperiment('playground'));
/** Six epochs of a thousand events, so a timing of 1 ms is a run of 6 s. */
const paceOf = (ms) => ({ trained: ms / 1000, scored: 0 });
const surveyAt = (ms) => ({ sizes: [{ train: 1000, valid: 0, test: 0 }], timing: paceOf(ms) });

test.each([
  ['a brief run stays on the CPU, and the GPU is not even timed', 'wasm', 0.5, 0.1, 'wasm', []],
  ['a long run moves to a quicker GPU', 'wasm', 2, 1, 'webgpu', ['webgpu']],
  ['a long run stays off a slower GPU', 'wasm', 2, 3, 'wasm', ['webgpu']],
  ['a long run stays off a GPU that fails', 'wasm', 2, undefined, 'wasm', ['webgpu']],
  ['a run comes back to a quicker CPU', 'webgpu', 3, 2, 'wasm', ['wasm']],
  ['a run that the CPU refuses stays on the GPU', 'webgpu', 3, undefined, 'webgpu', ['wasm']],
])('%s', async (_, current, here, there, backend, timings) => {
  const timed = [];
  const selector = new BackendSelector(
    async (other) => (timed.push(other), there ? paceOf(there) : Promise.reject(new Error('No.'))),
  );
  const winner = await selector.fastest(current, surveyAt(here), spec);
  expect(winner).toEqual({ backend, timing: paceOf(backend === current ? here : there) });
  expect(await selector.fastest(backend, surveyAt(9), spec)).toEqual(winner);
  expect(timed).toEqual(timings);
});
