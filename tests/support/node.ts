import { enableRelaxedSimd } from '../../src/cli/relaxed-simd';

enableRelaxedSimd();
