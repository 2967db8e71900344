import { parentPort, type MessagePort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { Rig } from './rig';

expose(new Rig(), nodeEndpoint(parentPort as MessagePort));
