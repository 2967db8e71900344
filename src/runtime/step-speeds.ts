// A table of how long the labs' steps take here, for the page's dialog and the command.
import type { Backend } from '../compute/backend';
import { amend, presetExperiment } from '../experiment/experiment';
import { labs } from '../experiment/labs';
import { expand } from '../experiment/runs';
import type { Timer } from './backend-selector';

export const speedHeadings = (hasGpu: boolean): string[] => [
  'A training step, on simulated data',
  'One core (ms)',
  ...(hasGpu ? ['GPU (ms)', 'Core / GPU'] : []),
];

export async function* stepSpeeds(time: Timer, hasGpu: boolean): AsyncGenerator<string[]> {
  for (const { name, preset, settings, dataset: makeDataset } of labs.all.flatMap(
    ({ speedCases = [] }) => speedCases,
  )) {
    const data = makeDataset?.();
    const [spec] = expand({ ...amend(presetExperiment(preset), { settings }), data });
    const { batch } = spec.settings;
    const msOn = async (backend: Backend): Promise<number> =>
      1000 * Number(batch) * (await time(backend, spec, data)).trained;
    const [cpu, gpu] = [await msOn('wasm'), hasGpu && (await msOn('webgpu'))];
    const beside = gpu ? [gpu.toFixed(1), `${(cpu / gpu).toPrecision(2)}×`] : [];
    yield [`${name}, batch ${batch}`, cpu.toFixed(1), ...beside];
  }
}
