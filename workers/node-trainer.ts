import { createRequire } from 'node:module';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { EXIT, installWebGpu } from '../src/cli/node/gpu';
import { nodeHost } from '../src/cli/node/host';
import type { Backend } from '../src/compute/backend';
import { InputError } from '../src/core/errors';
import { digestOf, type PluginCode } from '../src/experiment/plugins/plugin';
import { loadWithLibrary } from '../src/library/loader';
import type { LoadedPlugin } from '../src/runtime/plugins/load';
import { oneAtATime } from '../src/runtime/threads';
import { Trainer } from '../src/runtime/trainer';
import '../src/labs';

class NodeTrainer extends Trainer {
  override async start(backend: Backend, memory?: number): Promise<void> {
    if (backend === 'webgpu') await installWebGpu();
    await super.start(backend, memory);
  }
}

function loadPlugin(code: PluginCode): LoadedPlugin {
  const path = (workerData as Record<string, string | undefined>)[digestOf(code)];
  if (!path) throw new InputError(`${code.name} was not given as a plug-in, so it is not run.`);
  return loadWithLibrary(code, createRequire(path));
}

const port = parentPort as MessagePort;
port.on('message', (message) => message === EXIT && process.exit());
expose(oneAtATime(new NodeTrainer(undefined, nodeHost(), loadPlugin)), nodeEndpoint(port));
