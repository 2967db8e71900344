// How a finished run goes on with one more task.
import { packRows } from '../core/packed-rows';
import { sampleName } from './measure';
import type { Cell, CurvePoint, SavedState } from './state';

/** What a finished run would take into a next task, besides its weights. */
export interface Carried {
  format: number;
  state: Pick<SavedState['state'], 'kept' | 'adam' | 'tuned'>;
}

export const carriedIn = ({ format, state: { kept, adam, tuned } }: SavedState): Carried => ({
  format,
  state: { kept, adam, tuned },
});

interface Finished {
  tasksDone: number;
  steps: number;
  cells: Cell[];
  curve: CurvePoint[];
}

/** The state that the run would have had, had it known of the next task. What only a last task measures is left out. */
export function stateToUpdate(run: Finished, weights: Float32Array, { format, state }: Carried): SavedState {
  const curve = run.curve.filter(
    ({ metric, position }) => position < run.tasksDone || !metric.startsWith(sampleName('')),
  );
  return {
    format,
    state: {
      ...state,
      ...{ phase: 'updated', task: run.tasksDone, epoch: 0, batch: 0, steps: run.steps },
      weights: { tensorShape: [weights.length], values: weights },
      measurements: packRows([...run.cells, ...curve]),
    },
  };
}
