import { alignColumns } from '../src/cli/table';
import { classroomRun, FULL_SIZE, graphAt, inChromium } from './engines';
import { figure } from './median';

export async function gpuBenchmark(): Promise<void> {
  const { dataset } = (await graphAt('icews18')) ?? {};
  if (!dataset) return;
  const spec = classroomRun('ft', dataset, { ...FULL_SIZE, batch: 512, shortcuts: 'off' });
  const table = [['', 'loss', 'the weights moved', 'GPU buffers (MB)']];
  for (const backend of ['wasm', 'webgpu'] as const) {
    const [loss, moved, megabytes] = await inChromium('oneStep', spec, dataset, backend);
    table.push([backend, figure(loss, 5), figure(moved, 4), figure(megabytes, 0)]);
  }
  console.log(`\nA step on all of ICEWS18, on a software adapter with default limits\n${alignColumns(table)}`);
}
