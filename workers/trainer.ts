import { expose } from 'comlink';
import { oneAtATime } from '../src/runtime/threads';
import { Trainer } from '../src/runtime/trainer';
import { holdWorkerLock, host, wasm } from './browser';
import '../src/labs';

holdWorkerLock();
expose(oneAtATime(new Trainer(wasm, host)));
