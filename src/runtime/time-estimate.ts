import { sum } from '../core/arrays';
import type { RunSpec } from '../experiment/runs';
import { methodSettingKey } from '../experiment/settings';
import { strategyOfRun } from '../experiment/strategies';
import { planTasks, type TaskSize } from '../training/plan';

/** Seconds that one example takes, on this machine and model. */
export interface Timing {
  trained: number;
  scored: number;
  /** For all of pre-training, and not one example. */
  pretraining?: number;
}

/** Scoring is one forward pass of one query, and training a forward and backward pass of two. */
export const TYPICAL_TIMING: Timing = { trained: 6, scored: 1 };

export function taskSeconds(spec: RunSpec, sizes: TaskSize[], timing: Timing): number[] {
  const plans = planTasks(sizes, { ...strategyOfRun(spec), settings: spec.settings, keyOf: methodSettingKey });
  const seconds = plans.map(({ trained, scored }) => trained * timing.trained + scored * timing.scored);
  return seconds.with(0, seconds[0] + (timing.pretraining ?? 0));
}

export function shareDone(seconds: number[], tasksDone: number, shareOfNext: number): number {
  return (sum(seconds.slice(0, tasksDone)) + shareOfNext * (seconds[tasksDone] ?? 0)) / sum(seconds);
}

export function durationInWords(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
