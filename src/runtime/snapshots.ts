import { readBack } from '../compute/kernel';
import type { Snapshot } from '../results/record';
import { activeMethods, contextFor, storedExamples, variationOf, type Run } from '../training/run';
import type { RunState } from '../training/state';

const SAMPLES = 60;

/** A run as it stands in a task, or at its end. `task` counts from 1. */
export async function snapshotOf(run: Run, now: RunState, task: number): Promise<Snapshot> {
  const state = { ...now, task: task - 1 };
  const { masks, prototypes } = variationOf(run, state);
  const generator = activeMethods(run, state).find(({ samples }) => samples);
  const samples = generator?.samples?.bind(generator);
  return {
    task,
    weights: await state.weights.data<'float32'>(),
    stored: storedExamples(run, state),
    ...(masks && { masks }),
    ...(prototypes && { prototypes: await readBack(() => prototypes(state.weights)) }),
    ...(generator && samples && { samples: await readBack(() => samples(SAMPLES, contextFor(run, state, generator))) }),
  };
}
