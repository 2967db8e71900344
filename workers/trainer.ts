import tfjsBinary from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import { expose } from 'comlink';
import { oneAtATime } from '../src/experiment/threads';
import { Trainer } from '../src/experiment/trainer';

expose(oneAtATime(new Trainer({ tfjsBinary })));
