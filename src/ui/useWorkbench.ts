import { useEffect, useLayoutEffect, useState } from 'react';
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
type Listing = Terms & { experiment?: Experiment; axes?: string[]; activity?: string };

export const NO_RUNS: RunSpec[] = [];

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
    const { experiment, axes, keys = keysOf(runs), ...terms } = listing;
    this.note(this.workbench.view());
    [this.listing, this.noted] = [listing, new Set()];
    this.scribe.follow(experiment && runs.length > 0 ? { ...savedAs(experiment, keys), axes } : undefined);
    void this.workbench.want(runs, { ...terms, keys });
    // The old runs' status must not linger under new settings.
    this.publish();
  }

  async abandon(): Promise<void> {
    await Promise.all([this.workbench.clear(), this.scribe.forget()]);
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

  /** Pins, and results that came from a file, are no work of this sitting. */
  private note(view: BenchView): void {
    const {
      experiment,
      dataset,
      keys,
      isAside,
      axes,
      activity = experiment?.study ?? (axes ? 'sweep' : 'lab'),
    } = this.listing;
    const fresh = view.records.filter(
      ({ status, spec }) => status === 'finished' && !keys && !isAside && !this.noted.has(spec.id),
    );
    for (const { spec } of fresh) this.noted.add(spec.id);
    noteRuns(fresh, activity, ({ spec }) => dataset?.name ?? labOf(spec).simulatedName);
    this.scribe.note(view);
  }

  private look(): Bench {
    return { ...this.workbench.view(), controls: this.workbench };
  }
}

const benches = new Set<LiveBench>();
const benchesAt = (id: string): LiveBench[] => [...benches].filter(({ scribe }) => scribe.id === id);

/** Whether the Lab or the Studies tab has this experiment of the logbook. */
export const isOpenHere = (id: string): boolean => benchesAt(id).length > 0;

/** Stops whatever this tab is doing with an experiment, so that it can be deleted. */
export async function abandon(id: string): Promise<void> {
  await Promise.all(benchesAt(id).map((bench) => bench.abandon()));
}

export function useWorkbench(runs: RunSpec[], listing: Listing = {}): Bench {
  const { experiment, dataset, isHeld, isAside, keys, axes, activity } = listing;
  const [live] = useState(() => new LiveBench());
  useEffect(() => {
    benches.add(live);
    return () => {
      benches.delete(live);
      live.want([], {});
    };
  }, [live]);
  useEffect(() => drops.subscribe(() => live.scribe.writeAgain()), [live]);
  // Before the browser paints, so that the old runs are never seen under new settings.
  useLayoutEffect(
    () => live.want(runs, { experiment, dataset, isHeld, isAside, keys, axes, activity }),
    [live, runs, experiment, dataset, isHeld, isAside, keys, axes, activity],
  );
  return useSignal(live.view);
}
