import { expose } from 'comlink';
import { Probes } from '../src/experiment/probes';
import { oneAtATime } from '../src/experiment/threads';
import { host, wasm } from './browser';

expose(oneAtATime(new Probes(wasm, host)));
