import { expose } from 'comlink';
import { Probes } from '../src/experiment/probes';
import { oneAtATime } from '../src/experiment/threads';
import { holdLifeline, host, wasm } from './browser';

holdLifeline();
expose(oneAtATime(new Probes(wasm, host)));
