import { parentPort, type MessagePort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { nodeHost } from '../src/cli/node-host';
import { oneAtATime } from '../src/experiment/threads';
import { Trainer } from '../src/experiment/trainer';

expose(oneAtATime(new Trainer(undefined, nodeHost())), nodeEndpoint(parentPort as MessagePort));
