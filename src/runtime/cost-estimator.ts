import type { StageProgress } from '../core/work';
import type { Dataset } from '../datasets/dataset';
import { timingKey, type RunSpec } from '../experiment/runs';
import type { CostEstimate } from './trainer';
import type { RunControl, TrainingPool } from './training-pool';

export interface Preparation extends StageProgress {
  /** For this stage, once it has run long enough to tell. */
  secondsLeft?: number;
}

const WATCHED_MS = 4000;

/** Returns a function that adds to each report the time that its stage should still take. */
export function withTimeLeft(): (advance: StageProgress) => Preparation {
  let first: (StageProgress & { time: number }) | undefined;
  return (advance) => {
    const time = performance.now();
    // The clock starts once something is done, since the first piece pays for loading a model.
    if (first?.stage !== advance.stage || advance.share < first.share || first.share === 0)
      first = { ...advance, time };
    const [done, spent] = [advance.share - first.share, time - first.time];
    const canTell = done > 0 && spent > WATCHED_MS;
    return { ...advance, secondsLeft: canTell ? ((1 - advance.share) * spent) / done / 1000 : undefined };
  };
}

/** Holds the estimate of the latest kind of run. Asking again for the same kind does not disturb it. */
export class CostEstimator {
  result?: CostEstimate;
  preparation?: Preparation;
  private latest?: { key: string; control: RunControl; estimate: Promise<CostEstimate | undefined> };

  constructor(
    private readonly pool: TrainingPool,
    private readonly onChange: () => void,
  ) {}

  /** Returns undefined if it is cancelled, or if another kind of run is estimated meanwhile. */
  of(spec: RunSpec, dataset?: Dataset): Promise<CostEstimate | undefined> {
    const key = this.pool.backend + timingKey(spec);
    if (this.latest?.key === key) return this.latest.estimate;
    this.forget();
    const control: RunControl = { order: 'run' };
    this.latest = { key, control, estimate: this.run(spec, dataset, control) };
    return this.latest.estimate;
  }

  forget(): void {
    this.result = undefined;
    this.cancel();
  }

  cancel(): void {
    if (this.result) return;
    if (this.latest) this.latest.control.order = 'cancel';
    this.latest = this.preparation = undefined;
  }

  private async run(
    spec: RunSpec,
    dataset: Dataset | undefined,
    control: RunControl,
  ): Promise<CostEstimate | undefined> {
    const timed = withTimeLeft();
    const onProgress = (advance: StageProgress): void => {
      if (control.order === 'run') this.preparation = timed(advance);
      this.onChange();
    };
    try {
      const result = await this.pool.estimate(spec, dataset, onProgress, control);
      if (control.order !== 'run') return undefined;
      this.preparation = undefined;
      return (this.result = result);
    } catch (error) {
      if (control.order !== 'run') return undefined;
      // A network may come back, so a failure is not remembered.
      this.cancel();
      throw error;
    }
  }
}
