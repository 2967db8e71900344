import { SLIDERS } from '../methods/shared/settings';
import { firstExperiment } from './experiment';
import { expand, runKey, type RunSpec } from './runs';

/** The seed and the three sliders hardly change a run's time. */
const untuned = (run: RunSpec): string =>
  runKey({ ...run, seed: 0, settings: { ...run.settings, ...Object.fromEntries(SLIDERS.map((key) => [key, 0])) } });

/** Whether these are the runs that the page opens with, or some of them, wherever its sliders stand. */
export function isFirstScreen(runs: RunSpec[]): boolean {
  const first = expand(firstExperiment({})).map(untuned);
  return runs.length <= first.length && runs.every((run) => first.includes(untuned(run)));
}
