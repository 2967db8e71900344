// Calls a new rig in Node or in Chromium.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { launchBrowser, realData } from '../scripts/product';
import { readData } from '../src/cli/data';
import { spawnThread } from '../src/cli/node/pool';
import { enableRelaxedSimd } from '../src/cli/node/relaxed-simd';
import type { SettingValues } from '../src/core/settings';
import { amend, presetExperiment } from '../src/experiment/experiment';
import { expand, type RunSpec } from '../src/experiment/runs';
import type { GraphDataset } from '../src/labs/graph/data/graph';
import { connect } from '../src/runtime/threads';
import type { Rig } from './rig/rig';
import '../src/labs';

export type Engine = <Name extends keyof Rig>(
  name: Name,
  ...given: Parameters<Rig[Name]>
) => Promise<Awaited<ReturnType<Rig[Name]>>>;
type Loose = Record<string, (...given: unknown[]) => never>;

export const inNode: Engine = (name, ...given) => {
  enableRelaxedSimd();
  const { call, close } = connect<Loose>(spawnThread(new URL(/* @vite-ignore */ './rig-node.js', import.meta.url)));
  return call[name](...given).finally(close);
};

export const inChromium: Engine = async (name, ...given): Promise<never> => {
  const server = createServer(sirv('dist/bench-page')).listen(0, '127.0.0.1');
  const [browser] = await Promise.all([launchBrowser(), once(server, 'listening')]);
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    const call: [string, unknown[]] = [name, given];
    return await page.evaluate(
      ([method, values]) => (window as unknown as { rig: Loose }).rig[method](...values),
      call,
    );
  } finally {
    await browser.close();
    server.close();
  }
};

export const ENGINES = [inNode, inChromium];

/** The paper's model, on every entity. */
export const FULL_SIZE = { topEntities: 0, dim: 100, history: 10, dropout: 0.5, epochs: 1, learningRate: 0.003 };

export async function graphAt(name: string): Promise<{ folder: string; dataset: GraphDataset } | undefined> {
  const folder = realData(`tkg/${name}`);
  if (folder) return { folder, dataset: (await readData([folder], {})).dataset as GraphDataset };
  console.log(`\nSkipped: set FORGETTING_LAB_DATA to a folder with tkg/${name}.`);
}

export function classroomRun(strategy: string, data: GraphDataset, settings: SettingValues = {}): RunSpec {
  return expand({ ...amend(presetExperiment('classroom'), { strategies: [strategy], settings }), data })[0];
}
