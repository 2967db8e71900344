import { enableRelaxedSimd } from '../../src/cli/node/relaxed-simd';

enableRelaxedSimd();
