// The Wasm module. It lives in tfjs's memory, so it must hold no static data and allocate nothing.
export { attend, attendKeyGradient, attendQueryGradient } from './attention/simd.as';
export { cutPieces, joinPieces } from './blocks/simd.as';
export { indexEntries, sampleEntries } from './decoder/simd.as';
export { dropout } from './dropout/simd.as';
export { weightedRows } from './embedding/simd.as';
export { addEntries, pickEntries } from './entries/simd.as';
export { gelu } from './gelu/simd.as';
export { gruBackward, gruForward } from './gru/simd.as';
export { rectifiedSum, sparseProduct, wherePositive } from './layer/simd.as';
export { layerNorm, layerNormColumnGradient, layerNormGradient } from './layer-norm/simd.as';
export { columnSums, product } from './linear/simd.as';
export { adam, addSquares, partialDots, quadraticPull } from './optimiser/simd.as';
export { rank } from './rank/simd.as';
export { crossEntropy, crossEntropyGradient, sampleLabels, targetShift } from './softmax/simd.as';
export { unitRows, unitRowsGradient } from './unit-rows/simd.as';
