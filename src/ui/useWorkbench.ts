import { useEffect, useState } from 'react';
import type { Experiment } from '../experiment/experiment';
import { keysOf } from '../experiment/keeping/archive';
import { savedAs } from '../experiment/keeping/logbook';
import { Scribe } from '../experiment/keeping/scribe';
import type { RunSpec } from '../experiment/runs';
import { Workbench, type BenchView, type Terms } from '../experiment/workbench';
import { labOf } from '../labs';
import { noteRuns } from './classroom/sitting';
import { complain } from './messages';
import { pool } from './pool';
import { Signal, useSignal } from './signal';
import { archive, askToPersist, drops, logbook } from './storage';

export interface Bench extends BenchView {
  controls: Pick<Workbench, 'play' | 'pause' | 'step' | 'stop'>;
}

/** With an experiment, the runs are listed on the Runs page. `activity` is what a hand-in says that they were part of. */
type Listing = Terms & { experiment?: Experiment; activity?: string };

const MS_BETWEEN_VIEWS = 120;
const LONG_SECONDS = 60;

/** A workbench as React sees it: a few times a second at most. */
class LiveBench {
  readonly workbench = new Workbench(pool, archive, () => {
    this.timer ??= setTimeout(this.publish, this.published + MS_BETWEEN_VIEWS - performance.now());
  });
  readonly view = new Signal(this.look());
  readonly scribe = new Scribe(logbook, complain);
  private timer?: ReturnType<typeof setTimeout>;
  private published = 0;
  private listing: Listing = {};
  private noted = new Set<string>();

  want(runs: RunSpec[], listing: Listing): void {
    const { experiment, keys = keysOf(runs), ...terms } = listing;
    this.note(this.workbench.view());
    [this.listing, this.noted] = [listing, new Set()];
    this.scribe.follow(experiment && runs.length > 0 ? savedAs(experiment, keys) : undefined);
    void this.workbench.want(runs, { ...terms, keys });
    // The old runs' status must not linger under new settings.
    this.publish();
  }

  private readonly publish = (): void => {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.published = performance.now();
    const view = this.look();
    this.note(view);
    if (view.mode === 'running' && view.secondsLeft > LONG_SECONDS) askToPersist();
    this.view.set(view);
  };

  /** Results that came from a file are no work of this sitting. */
  private note(view: BenchView): void {
    const { experiment, dataset, keys, activity = experiment?.study ?? 'lab' } = this.listing;
    const fresh = view.records.filter(({ status, spec }) => status === 'finished' && !keys && !this.noted.has(spec.id));
    for (const { spec } of fresh) this.noted.add(spec.id);
    noteRuns(fresh, activity, ({ spec }) => dataset?.name ?? labOf(spec).simulatedName);
    this.scribe.note(view);
  }

  private look(): Bench {
    return { ...this.workbench.view(), controls: this.workbench };
  }
}

export function useWorkbench(runs: RunSpec[], { experiment, dataset, isHeld, keys, activity }: Listing = {}): Bench {
  const [live] = useState(() => new LiveBench());
  useEffect(() => () => live.want([], {}), [live]);
  useEffect(() => drops.subscribe(() => live.scribe.writeAgain()), [live]);
  useEffect(
    () => live.want(runs, { experiment, dataset, isHeld, keys, activity }),
    [live, runs, experiment, dataset, isHeld, keys, activity],
  );
  return useSignal(live.view);
}
