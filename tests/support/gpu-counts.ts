import { onTestFinished, vi } from 'vitest';

/** Gives the function that says what was asked of the GPU since it was last called. */
export function countGpuCalls() {
  const watched = {
    dispatches: [GPUComputePassEncoder, 'dispatchWorkgroups'],
    submits: [GPUQueue, 'submit'],
    reads: [GPUBuffer, 'mapAsync'],
    compiles: [GPUDevice, 'createShaderModule'],
    buffers: [GPUDevice, 'createBuffer'],
  };
  const spies = Object.entries(watched).map(([name, [{ prototype }, method]]) => [name, vi.spyOn(prototype, method)]);
  onTestFinished(() => spies.forEach(([, spy]) => spy.mockRestore()));
  return () => {
    const counts = Object.fromEntries(spies.map(([name, spy]) => [name, spy.mock.calls.length]));
    for (const [, spy] of spies) spy.mockClear();
    return counts;
  };
}
