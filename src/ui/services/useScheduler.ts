import { useEffect, useLayoutEffect, useState } from 'react';
import { createStore, useStore } from 'zustand';
import { simulatedNameOf, type Experiment } from '../../experiment/experiment';
import { runKey, type RunSpec } from '../../experiment/runs';
import { keysOf } from '../../persistence/archive';
import { savedAs } from '../../persistence/history';
import { emptyRecord, type RunRecord } from '../../results/record';
import type { Series } from '../../results/series';
import { HistoryWriter } from '../../runtime/history-writer';
import { RunScheduler, type RunOptions, type SchedulerView } from '../../runtime/scheduler';
import { showError } from './messages';
import { pool } from './pool';
import { recordRuns } from './sitting';
import { archive, askToPersist, onStorageDropped, runHistory } from './storage';

export interface Training extends SchedulerView {
  controls: Pick<RunScheduler, 'play' | 'pause' | 'step' | 'stop'>;
}

/** With an experiment, the runs are listed on the Runs page. `activity` is what a hand-in says that they were part of. */
type Listing = RunOptions & { experiment?: Experiment; axes?: string[]; activity?: string };

export const NO_RUNS: RunSpec[] = [];

const MS_BETWEEN_VIEWS = 120;
const LONG_SECONDS = 60;

/** Publishes a scheduler's state to React, a few times a second at most. */
class LiveScheduler {
  readonly scheduler = new RunScheduler(pool, archive, () => {
    this.timer ??= setTimeout(this.publish, this.published + MS_BETWEEN_VIEWS - performance.now());
  });
  readonly view = createStore(() => this.snapshot());
  readonly historyWriter = new HistoryWriter(runHistory, showError);
  private timer?: ReturnType<typeof setTimeout>;
  private published = 0;
  private listing: Listing = {};
  private recorded = new Set<string>();

  select(runs: RunSpec[], listing: Listing): void {
    const { experiment, axes, keys = keysOf(runs), ...terms } = listing;
    this.record(this.scheduler.view());
    [this.listing, this.recorded] = [listing, new Set()];
    this.historyWriter.follow(experiment && runs.length > 0 ? { ...savedAs(experiment, keys), axes } : undefined);
    void this.scheduler.select(runs, { ...terms, keys });
    // The old runs' status must not linger under new settings.
    this.publish();
  }

  async abandon(): Promise<void> {
    await Promise.all([this.scheduler.clear(), this.historyWriter.forget()]);
  }

  private readonly publish = (): void => {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.published = performance.now();
    const view = this.snapshot();
    this.record(view);
    if (view.mode === 'running' && view.secondsLeft > LONG_SECONDS) askToPersist();
    this.view.setState(view, true);
  };

  /** Adds finished runs to the sitting and the history. Pins and results from a file are not the sitting's work. */
  private record(view: SchedulerView): void {
    const { experiment, dataset, keys, isForComparison, axes } = this.listing;
    const activity = this.listing.activity ?? experiment?.study ?? (axes ? 'sweep' : 'lab');
    const fresh = view.records.filter(
      ({ status, spec }) => status === 'finished' && !keys && !isForComparison && !this.recorded.has(spec.id),
    );
    for (const { spec } of fresh) this.recorded.add(spec.id);
    recordRuns(fresh, activity, ({ spec }) => dataset?.name ?? simulatedNameOf(spec));
    this.historyWriter.note(view);
  }

  private snapshot(): Training {
    return { ...this.scheduler.view(), controls: this.scheduler };
  }
}

const schedulers = new Set<LiveScheduler>();
const schedulersAt = (id: string): LiveScheduler[] =>
  [...schedulers].filter(({ historyWriter }) => historyWriter.id === id);

/** Whether the Lab or the Studies tab has this experiment open. */
export const isOpenHere = (id: string): boolean => schedulersAt(id).length > 0;

/** Stops whatever this tab is doing with an experiment, so that it can be deleted. */
export async function abandon(id: string): Promise<void> {
  await Promise.all(schedulersAt(id).map((training) => training.abandon()));
}

/** The records of some runs, found by their keys. A run that has not started gets an empty one. */
export function recordsFor(series: RunSpec[][], records: RunRecord[]): Series[] {
  const byKey = new Map(records.map((record) => [runKey(record.spec), record]));
  return series.map((specs) => specs.map((spec) => ({ ...(byKey.get(runKey(spec)) ?? emptyRecord(spec)), spec })));
}

export function useScheduler(runs: RunSpec[], listing: Listing = {}): Training {
  const { experiment, dataset, waitsForClick, isForComparison, keys, axes, activity } = listing;
  const [live] = useState(() => new LiveScheduler());
  useEffect(() => {
    schedulers.add(live);
    return () => {
      schedulers.delete(live);
      live.select([], {});
    };
  }, [live]);
  useEffect(() => onStorageDropped(() => live.historyWriter.writeAgain()), [live]);
  // Before the browser paints, so that the old runs are never seen under new settings.
  useLayoutEffect(
    () => live.select(runs, { experiment, dataset, waitsForClick, isForComparison, keys, axes, activity }),
    [live, runs, experiment, dataset, waitsForClick, isForComparison, keys, axes, activity],
  );
  return useStore(live.view);
}
