import { expose } from 'comlink';
import { oneAtATime } from '../src/experiment/threads';
import { Trainer } from '../src/experiment/trainer';
import { host, wasm } from './browser';

expose(oneAtATime(new Trainer(wasm, host)));
