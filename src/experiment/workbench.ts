import { sum } from '../core/arrays';
import { messageOf } from '../core/errors';
import type { Dataset } from '../data/dataset';
import type { FinishedRuns } from './finished-runs';
import { taskSeconds } from './pace';
import type { Pool, Reins } from './pool';
import { emptyRecord, reduce, type Checkpoint, type RunEvent, type RunRecord } from './record';
import { runKey, type RunSpec } from './runs';
import { Surveyor, type Preparation } from './surveyor';
import type { Survey } from './trainer';

/** `ready` waits for a click, because the work is long or was stopped. */
export type Mode = 'preparing' | 'ready' | 'running' | 'paused' | 'finished' | 'refused';

export interface BenchView {
  mode: Mode;
  /** One for each run that is wanted, in that order. */
  records: RunRecord[];
  survey?: Survey;
  preparation?: Preparation;
  refusal?: string;
  share: number;
  secondsLeft: number;
}

const STARTS_ITSELF_SECONDS = 30;
/** Probes show the first seed, so its weights are kept even for a large model, unless there are many runs. */
const MOST_RUNS_PROBED = 20;
const SNAPSHOT_BYTES = { firstSeed: 300e6, others: 8e6 };

const hasEnded = ({ status }: RunRecord): boolean => status === 'finished' || status === 'failed';

/** Keeps a pool working on whichever runs are wanted now. Benches may share a pool and their finished runs. */
export class Workbench {
  private wanted: { key: string; spec: RunSpec }[] = [];
  private dataset?: Dataset;
  private mode: Mode = 'preparing';
  private untilTask?: number;
  private refusal?: string;
  private readonly surveyor: Surveyor;
  private readonly records = new Map<string, RunRecord>();
  private readonly checkpoints = new Map<string, Checkpoint>();
  private readonly active = new Map<string, Reins>();

  constructor(
    private readonly pool: Pool,
    private readonly finished: FinishedRuns,
    private readonly onChange: () => void,
  ) {
    this.surveyor = new Surveyor(pool, onChange);
  }

  /** Cancels work on other runs. What is left to do starts by itself if it is short. */
  async want(specs: RunSpec[], dataset?: Dataset): Promise<void> {
    const wanted = (this.wanted = specs.map((spec) => ({ key: runKey(spec), spec })));
    const keys = new Set(wanted.map(({ key }) => key));
    const wasPaused = this.mode === 'paused' && [...this.checkpoints.keys()].some((key) => keys.has(key));
    this.dataset = dataset;
    this.forget((key) => !keys.has(key));
    this.recallFinished();
    if (specs.length === 0) return this.enter('finished');
    if (!(await this.prepare())) return;
    const goesOn = [...this.active].some(([running, { order }]) => keys.has(running) && order === 'go');
    if (wasPaused) this.enter('paused');
    else this.enter(goesOn || this.view().secondsLeft <= STARTS_ITSELF_SECONDS ? 'running' : 'ready');
  }

  /** Carries on; or, if all is finished, trains it all again for those who want to watch. */
  play(): void {
    if (this.mode === 'finished') {
      this.forget(() => true);
      this.pool.forgetSharedWork();
    }
    if (this.surveyor.result) this.enter('running');
    else void this.prepare().then((isReady) => isReady && this.enter('running'));
  }

  /** Takes every unfinished run to one task beyond the furthest of them. */
  step(): void {
    const open = this.view().records.filter((record) => !hasEnded(record));
    this.enter('running', open.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.afterTask ?? 0), 0) + 1);
  }

  pause(): void {
    for (const reins of this.active.values()) if (reins.order === 'go') reins.order = 'park';
    this.enter('paused');
  }

  /** Drops unfinished work. Finished runs stay, and so do those that were only being trained again. */
  stop(): void {
    this.surveyor.cancel();
    this.forget((_, record) => !hasEnded(record));
    this.recallFinished();
    this.enter(this.view().records.every(hasEnded) ? 'finished' : 'ready');
  }

  view(): BenchView {
    const records = this.wanted.map(({ key, spec }) => ({ ...(this.records.get(key) ?? emptyRecord(spec)), spec }));
    const { result: survey, preparation } = this.surveyor;
    const planned = records.map(({ spec }) => (survey ? sum(taskSeconds(spec, survey.sizes, survey.pace)) : 1));
    const left = records.map((record, i) => (hasEnded(record) ? 0 : planned[i] * (1 - record.share)));
    // The survey is a guess from a few steps, so the runs' own times correct it.
    const [spent, foreseen] = [
      sum(records.map(({ seconds }) => seconds)),
      sum(records.map(({ share }, i) => planned[i] * share)),
    ];
    const correction = (spent + 1) / (foreseen + 1);
    const longest = left.reduce((most, seconds) => Math.max(most, seconds), 0);
    const secondsLeft = correction * Math.max(longest, sum(left) / this.pool.size);
    const refusal = this.mode === 'refused' ? this.refusal : undefined;
    return {
      mode: this.mode,
      records,
      survey,
      preparation,
      refusal,
      share: 1 - sum(left) / (sum(planned) || 1),
      secondsLeft,
    };
  }

  /** Says whether the runs that were wanted are ready to start, and still wanted. */
  private async prepare(): Promise<boolean> {
    const { wanted } = this;
    const specs = wanted.map(({ spec }) => spec);
    this.enter('preparing');
    try {
      const survey = await this.surveyor.of(
        specs.find(({ settings }) => settings.epochs !== 0) ?? specs[0],
        this.dataset,
      );
      return survey !== undefined && this.wanted === wanted && this.mode === 'preparing';
    } catch (error) {
      if (this.wanted !== wanted) return false;
      this.refusal = messageOf(error);
      this.enter('refused');
      return false;
    }
  }

  private recallFinished(): void {
    for (const { key } of this.wanted) {
      const known = this.records.has(key) ? undefined : this.finished.get(key);
      if (known) this.records.set(key, known);
    }
  }

  private forget(condition: (key: string, record: RunRecord) => boolean): void {
    for (const [key, record] of this.records) {
      if (!condition(key, record)) continue;
      this.records.delete(key);
      this.checkpoints.delete(key);
      const reins = this.active.get(key);
      if (reins) reins.order = 'cancel';
    }
  }

  private enter(mode: Mode, untilTask?: number): void {
    this.mode = mode;
    this.untilTask = untilTask;
    this.schedule();
  }

  private schedule(): void {
    if (this.mode === 'running') {
      const recordOf = ({ key, spec }: Workbench['wanted'][number]): RunRecord =>
        this.records.get(key) ?? emptyRecord(spec);
      const open = this.wanted.filter((run) => !hasEnded(recordOf(run)));
      const due = open.filter((run) => recordOf(run).tasksDone < (this.untilTask ?? Infinity));
      for (const run of due)
        if (this.active.size < this.pool.size && !this.active.has(run.key)) void this.launch(run.key, recordOf(run));
      if (due.length === 0) this.mode = open.length === 0 ? 'finished' : 'paused';
    }
    this.onChange();
  }

  private async launch(key: string, record: RunRecord): Promise<void> {
    const { spec, cells, curve, trials = [] } = record;
    const reins: Reins = { order: 'go' };
    this.active.set(key, reins);
    this.records.set(key, record);
    const snapshotBytes =
      spec.seed === this.wanted[0].spec.seed && this.wanted.length <= MOST_RUNS_PROBED
        ? SNAPSHOT_BYTES.firstSeed
        : SNAPSHOT_BYTES.others;
    const job = {
      spec,
      from: this.checkpoints.get(key),
      known: cells.length + curve.length + trials.length,
      untilTask: this.untilTask,
      snapshotBytes,
    };
    this.checkpoints.delete(key);
    const onEvent = (event: RunEvent): void => {
      this.records.set(key, (record = reduce(record, event)));
      if (event.type === 'update' && event.checkpoint) this.checkpoints.set(key, event.checkpoint);
      if (record.status === 'finished') this.finished.add(key, record);
      this.onChange();
    };
    await this.pool.run(job, this.dataset, onEvent, reins);
    this.active.delete(key);
    this.schedule();
  }
}
