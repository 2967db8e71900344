import { createRequire } from 'node:module';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { EXIT, installWebGpu } from '../src/cli/node/gpu';
import { nodeHost } from '../src/cli/node/host';
import type { Backend } from '../src/compute/backend';
import { InputError } from '../src/core/errors';
import { digestOf } from '../src/experiment/plugins/plugin';
import type { PluginLoader } from '../src/runtime/plugins/load';
import { oneAtATime } from '../src/runtime/threads';
import { Trainer } from '../src/runtime/trainer';
import '../src/labs';

class NodeTrainer extends Trainer {
  override async start(backend: Backend, memory?: number): Promise<void> {
    if (backend === 'webgpu') await installWebGpu();
    await super.start(backend, memory);
  }
}

/** It takes a while to load, so a worker has it only if it was given the paths of some plug-ins. */
async function loaderFor(paths: Record<string, string | undefined>): Promise<PluginLoader | undefined> {
  if (Object.keys(paths).length === 0) return undefined;
  const { loadWithLibrary } = await import('../src/library/loader');
  return (code) => {
    const path = paths[digestOf(code)];
    if (!path) throw new InputError(`${code.name} was not given as a plug-in, so it is not run.`);
    return loadWithLibrary(code, createRequire(path));
  };
}

const loadPlugin = await loaderFor(workerData as Record<string, string>);
const port = parentPort as MessagePort;
port.on('message', (message) => message === EXIT && process.exit());
expose(oneAtATime(new NodeTrainer(undefined, nodeHost(), loadPlugin)), nodeEndpoint(port));
