import { expose } from 'comlink';
import { oneAtATime } from '../src/experiment/threads';
import { Trainer } from '../src/experiment/trainer';
import { holdLifeline, host, wasm } from './browser';

holdLifeline();
expose(oneAtATime(new Trainer(wasm, host)));
