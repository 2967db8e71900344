import { parentPort, type MessagePort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { EXIT, installWebGpu } from '../src/cli/node/gpu';
import { nodeHost } from '../src/cli/node/host';
import type { Backend } from '../src/compute/backend';
import { oneAtATime } from '../src/runtime/threads';
import { Trainer } from '../src/runtime/trainer';
import '../src/labs';

class NodeTrainer extends Trainer {
  override async start(backend: Backend, memory?: number): Promise<void> {
    if (backend === 'webgpu') await installWebGpu();
    await super.start(backend, memory);
  }
}

const port = parentPort as MessagePort;
port.on('message', (message) => message === EXIT && process.exit());
expose(oneAtATime(new NodeTrainer(undefined, nodeHost())), nodeEndpoint(port));
