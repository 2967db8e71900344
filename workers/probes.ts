import { expose } from 'comlink';
import { labProbes } from '../src/labs/probes';
import { Probes } from '../src/runtime/probes';
import { oneAtATime } from '../src/runtime/threads';
import { holdWorkerLock, host, wasm } from './browser';
import '../src/labs';

holdWorkerLock();
expose(oneAtATime(new Probes(labProbes, wasm, host)));
