import { parentPort, type MessagePort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { oneAtATime } from '../src/experiment/threads';
import { Trainer } from '../src/experiment/trainer';

expose(oneAtATime(new Trainer()), nodeEndpoint(parentPort as MessagePort));
