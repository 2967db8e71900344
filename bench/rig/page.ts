import tfjsBinary from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import { Rig } from './rig';

Object.assign(window, { rig: new Rig(tfjsBinary) });
