import tfjsBinary from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import { expose } from 'comlink';
import { Probes } from '../src/experiment/probes';
import { oneAtATime } from '../src/experiment/threads';

expose(oneAtATime(new Probes({ tfjsBinary })));
