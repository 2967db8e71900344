import type { ProbeSet } from '../runtime/probes';
import { listedParts } from './list';

export const labProbes = listedParts(import.meta.glob<ProbeSet>('./*/probes.ts', { eager: true, import: 'default' }));
