import type { Advance } from '../core/work';
import type { Dataset } from '../data/dataset';
import type { Pool, Reins } from './pool';
import { paceKey, type RunSpec } from './runs';
import type { Survey } from './trainer';

export interface Preparation extends Advance {
  /** Of this stage, once enough of it has been seen to tell. */
  secondsLeft?: number;
}

const WATCHED_MS = 4000;

/** Gives a function that adds to each report the time that its stage should still take. */
export function withTimeLeft(): (advance: Advance) => Preparation {
  let first: (Advance & { time: number }) | undefined;
  return (advance) => {
    const time = performance.now();
    // The clock starts once something is done, since the first piece pays for loading a model.
    if (first?.stage !== advance.stage || advance.share < first.share || first.share === 0)
      first = { ...advance, time };
    const [gained, spent] = [advance.share - first.share, time - first.time];
    return {
      ...advance,
      secondsLeft: gained > 0 && spent > WATCHED_MS ? ((1 - advance.share) * spent) / gained / 1000 : undefined,
    };
  };
}

/** Holds the survey of the latest kind of run. Asking again for the same kind does not disturb it. */
export class Surveyor {
  result?: Survey;
  preparation?: Preparation;
  private latest?: { key: string; reins: Reins; survey: Promise<Survey | undefined> };

  constructor(
    private readonly pool: Pool,
    private readonly onChange: () => void,
  ) {}

  /** It gives undefined if it is cancelled, or if another kind of run is asked about meanwhile. */
  of(spec: RunSpec, dataset?: Dataset): Promise<Survey | undefined> {
    const key = this.pool.backend + paceKey(spec);
    if (this.latest?.key === key) return this.latest.survey;
    this.forget();
    const reins: Reins = { order: 'go' };
    this.latest = { key, reins, survey: this.run(spec, dataset, reins) };
    return this.latest.survey;
  }

  forget(): void {
    this.result = undefined;
    this.cancel();
  }

  cancel(): void {
    if (this.result) return;
    if (this.latest) this.latest.reins.order = 'cancel';
    this.latest = this.preparation = undefined;
  }

  private async run(spec: RunSpec, dataset: Dataset | undefined, reins: Reins): Promise<Survey | undefined> {
    const timed = withTimeLeft();
    const onAdvance = (advance: Advance): void => {
      if (reins.order === 'go') this.preparation = timed(advance);
      this.onChange();
    };
    try {
      const result = await this.pool.survey(spec, dataset, onAdvance, reins);
      if (reins.order !== 'go') return undefined;
      this.preparation = undefined;
      return (this.result = result);
    } catch (error) {
      if (reins.order !== 'go') return undefined;
      // A network may come back, so a failure is not remembered.
      this.cancel();
      throw error;
    }
  }
}
