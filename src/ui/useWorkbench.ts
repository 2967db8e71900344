import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { Backend } from '../compute/backend';
import type { Dataset } from '../data/dataset';
import { FinishedRuns } from '../experiment/finished-runs';
import { Pool } from '../experiment/pool';
import type { RunSpec } from '../experiment/runs';
import { Workbench, type BenchView } from '../experiment/workbench';
import { spawnTrainer } from './threads';

/** What the Lab and the Studies share, so that a run from one comes back at once in the other. */
export interface Engine {
  pool: Pool;
  finished: FinishedRuns;
}

export interface Bench extends BenchView {
  workers: number;
  controls: Pick<Workbench, 'play' | 'pause' | 'step' | 'stop'>;
}

const MOST_WORKERS = { wasm: 6, webgpu: 2 };
const MS_BETWEEN_VIEWS = 120;

export function useEngine(backend: Backend): Engine {
  const engine = useMemo(() => {
    const cores = navigator.hardwareConcurrency || 2;
    const size = Math.min(MOST_WORKERS[backend], cores <= 2 ? cores : cores - 1);
    return { pool: new Pool(spawnTrainer, backend, size), finished: new FinishedRuns() };
  }, [backend]);
  useEffect(() => {
    engine.pool.warmUp(2);
    return () => engine.pool.close();
  }, [engine]);
  return engine;
}

/** A workbench as a store for React, which hears of its changes a few times a second at most. */
class LiveBench {
  readonly workbench: Workbench;
  private view: Bench;
  private listener?: () => void;
  private timer?: ReturnType<typeof setTimeout>;
  private published = 0;

  constructor(private readonly engine: Engine) {
    this.workbench = new Workbench(engine.pool, engine.finished, () => {
      this.timer ??= setTimeout(this.publish, this.published + MS_BETWEEN_VIEWS - performance.now());
    });
    this.view = this.look();
  }

  readonly current = (): Bench => this.view;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listener = listener;
    return () => (this.listener = undefined);
  };

  private readonly publish = (): void => {
    this.timer = undefined;
    this.published = performance.now();
    this.view = this.look();
    this.listener?.();
  };

  private look(): Bench {
    return { ...this.workbench.view(), workers: this.engine.pool.size, controls: this.workbench };
  }
}

export function useWorkbench(engine: Engine, runs: RunSpec[], dataset?: Dataset): Bench {
  const live = useMemo(() => new LiveBench(engine), [engine]);
  useEffect(() => () => live.workbench.stop(), [live]);
  useEffect(() => void live.workbench.want(runs, dataset), [live, runs, dataset]);
  return useSyncExternalStore(live.subscribe, live.current);
}
