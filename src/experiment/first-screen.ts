import { DEFAULT_PRESET, presetExperiment } from './experiment';
import { expand, runKey, type RunSpec } from './runs';

/** The seed and the three sliders change a run's time but little. */
const untuned = (run: RunSpec): string =>
  runKey({ ...run, seed: 0, settings: { ...run.settings, lambda: 0, alpha: 0, buffer: 0 } });

/** Whether these are the runs that the page opens with, or some of them, wherever its sliders stand. */
export function isFirstScreen(runs: RunSpec[]): boolean {
  const first = expand(presetExperiment(DEFAULT_PRESET)).map(untuned);
  return runs.length <= first.length && runs.every((run) => first.includes(untuned(run)));
}
