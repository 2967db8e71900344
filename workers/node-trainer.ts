import { createRequire } from 'node:module';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { EXIT } from '../src/cli/node/gpu';
import { nodeThreads } from '../src/cli/node/helpers';
import { nodeHost } from '../src/cli/node/host';
import { NodeTrainer } from '../src/cli/node/trainer';
import { InputError } from '../src/core/errors';
import { digestOf } from '../src/experiment/plugins/plugin';
import type { PluginLoader } from '../src/runtime/plugins/load';
import { oneAtATime } from '../src/runtime/threads';
import '../src/labs';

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
const trainer = new NodeTrainer({ threads: nodeThreads() }, nodeHost(), loadPlugin);
port.on('message', (message) => message === EXIT && void trainer.exit());
expose(oneAtATime(trainer), nodeEndpoint(port));
