import type { Lab, LabName } from './lab';
import { socialEvents } from './social-events';
import { temporalGraph } from './temporal-graph';

export const labs: Record<LabName, Lab> = { 'temporal-graph': temporalGraph, 'social-events': socialEvents };

/** Whatever names no lab is of the temporal graph. */
export function labOf({ lab = 'temporal-graph' }: { lab?: LabName }): Lab {
  return labs[lab];
}
