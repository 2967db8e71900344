import { sum } from '../core/arrays';
import { messageOf } from '../core/errors';
import type { Dataset } from '../datasets/dataset';
import type { RunSpec } from '../experiment/runs';
import { keysOf, type Archive, type RunKeys } from '../persistence/archive';
import { emptyRecord, hasEnded, isFinished, type RunRecord } from '../results/record';
import { CostEstimator, type Preparation } from './cost-estimator';
import { isFirstScreen } from './first-screen';
import { taskSeconds } from './time-estimate';
import { trainStored } from './train-stored';
import { WEIGHT_BYTES, type CostEstimate } from './trainer';
import type { RunControl, TrainingPool } from './training-pool';

/** `ready` waits for a click, because the work is long or was stopped. */
type Mode = 'preparing' | 'ready' | 'running' | 'paused' | 'finished' | 'refused';

export interface SchedulerView {
  mode: Mode;
  /** One for each run that is wanted, in that order. */
  records: RunRecord[];
  /** The same, but a run that is being trained again is as it finished before, which is still stored. */
  kept: RunRecord[];
  estimate?: CostEstimate;
  preparation?: Preparation;
  refusal?: string;
  share: number;
  secondsLeft: number;
}

/** How some runs are wanted. */
export interface RunOptions {
  dataset?: Dataset;
  /** Even preparing waits for a click. */
  isHeld?: boolean;
  /** Where they are kept, if not where this version would keep its own. */
  keys?: RunKeys;
  /** They are only to compare with, so they need no estimate if they have all finished. */
  isAside?: boolean;
}

interface Wanted {
  key: string;
  spec: RunSpec;
}

const STARTS_ITSELF_SECONDS = 30;
/** A run that a slider leaves behind keeps its checkpoint if it has had this long. */
const WORTH_KEEPING_SECONDS = 10;
/** Probes show the first seed, so its weights are kept even for a large model, unless there are many runs. */
const MOST_RUNS_PROBED = 20;
const MOST_RUNS_RECALLED_WHOLE = 100;
const SNAPSHOT_BYTES = { firstSeed: 300e6, others: 8e6 };

/** Keeps a pool working on whichever runs are wanted now. Benches may share a pool and an archive. */
export class RunScheduler {
  private wanted: Wanted[] = [];
  private dataset?: Dataset;
  private mode: Mode = 'preparing';
  private untilTask?: number;
  private refusal?: string;
  private readonly estimator: CostEstimator;
  private readonly records = new Map<string, RunRecord>();
  /** Those that are being trained again, as they finished before. */
  private readonly again = new Map<string, RunRecord>();
  private readonly active = new Map<string, { control: RunControl; ended: Promise<void> }>();

  constructor(
    private readonly pool: TrainingPool,
    private readonly archive: Archive,
    private readonly onChange: () => void,
  ) {
    this.estimator = new CostEstimator(pool, onChange);
  }

  /** Cancels work on other runs. What is left to do starts by itself if it is short, or was under way when its page closed. */
  async want(specs: RunSpec[], { dataset, isHeld, isAside, keys = keysOf(specs) }: RunOptions = {}): Promise<void> {
    // A checkpoint that came in a file is kept however little it holds.
    const own = keysOf(this.wanted.map(({ spec }) => spec));
    const keptFrom = this.wanted.some(({ key, spec }) => key !== own[spec.id]) ? 0 : WORTH_KEEPING_SECONDS;
    this.wanted = specs.map((spec) => ({ key: keys[spec.id], spec }));
    const wantedKeys = new Set(this.wanted.map(({ key }) => key));
    const has = (status: RunRecord['status']): boolean =>
      [...this.records.values()].some((run) => run.status === status);
    this.dataset = dataset;
    this.forget((key) => !wantedKeys.has(key), keptFrom);
    if (specs.length === 0) {
      this.estimator.cancel();
      return this.enter('finished');
    }
    const wasPaused = this.mode === 'paused' && has('running');
    if (!(await this.recall())) return;
    const goesOn = !wasPaused && has('running');
    if ((isHeld && !goesOn) || (isAside && this.view().records.every(hasEnded))) {
      this.estimator.forget();
      return this.rest();
    }
    if (!(await this.prepare())) return;
    if (!goesOn && (wasPaused || has('parked'))) this.enter('paused');
    else this.enter(goesOn || this.isShort() ? 'running' : 'ready');
  }

  /** Carries on; or, if all is finished, trains it all again for those who want to watch. */
  play(): void {
    if (this.mode === 'finished') {
      const before = this.wanted.map((run) => [run.key, this.recordOf(run)] as const);
      this.forget(() => true);
      for (const [key, record] of before) this.again.set(key, record);
      this.pool.forgetSharedWork();
    }
    if (this.estimator.result) this.enter('running');
    else void this.prepare().then((isReady) => isReady && this.enter('running'));
  }

  /** Takes every unfinished run to one task beyond the furthest of them. */
  step(): void {
    const open = this.view().records.filter((record) => !hasEnded(record));
    this.enter('running', open.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.afterTask ?? 0), 0) + 1);
  }

  pause(): void {
    for (const { control } of this.active.values()) if (control.order === 'run') control.order = 'park';
    this.enter('paused');
  }

  /** Drops unfinished work. Finished runs stay, and so do those that were only being trained again. */
  async stop(): Promise<void> {
    this.estimator.cancel();
    this.forget((_, record) => !hasEnded(record));
    this.again.clear();
    if (await this.recall(isFinished)) this.rest();
  }

  /** Forgets every run, and settles once none is being trained, so that they can be deleted. */
  async clear(): Promise<void> {
    const endings = [...this.active.values()].map(({ ended }) => ended);
    this.estimator.cancel();
    this.forget(() => true, 0);
    this.again.clear();
    this.enter('ready');
    await Promise.all(endings);
  }

  view(): SchedulerView {
    const records = this.wanted.map((run) => ({ ...this.recordOf(run), spec: run.spec }));
    const { result: estimate, preparation } = this.estimator;
    const planned = records.map(({ spec }) => (estimate ? sum(taskSeconds(spec, estimate.sizes, estimate.timing)) : 1));
    const left = records.map((record, i) => (hasEnded(record) ? 0 : planned[i] * (1 - record.share)));
    // The estimate is a guess from a few steps, so the runs' own times correct it.
    const spent = sum(records.map(({ seconds }) => seconds));
    const foreseen = sum(records.map(({ share }, i) => planned[i] * share));
    const correction = (spent + 1) / (foreseen + 1);
    const longest = left.reduce((most, seconds) => Math.max(most, seconds), 0);
    const secondsLeft = correction * Math.max(longest, sum(left) / this.pool.concurrencyFor(estimate?.bytes));
    const refusal = this.mode === 'refused' ? this.refusal : undefined;
    const kept = records.map((record, i) =>
      hasEnded(record) ? record : { ...(this.again.get(this.wanted[i].key) ?? record), spec: record.spec },
    );
    const share = 1 - sum(left) / (sum(planned) || 1);
    return { mode: this.mode, records, kept, estimate, preparation, refusal, share, secondsLeft };
  }

  /** The first screen is timed while the page still loads, and must not sit idle for a slow moment. */
  private isShort(): boolean {
    return isFirstScreen(this.wanted.map(({ spec }) => spec)) || this.view().secondsLeft <= STARTS_ITSELF_SECONDS;
  }

  /** Gives undefined if the step fails, which is shown, or if other runs are wanted by the time it ends. */
  private async preparing<T>(step: () => Promise<T>): Promise<T | undefined> {
    const { wanted } = this;
    this.enter('preparing');
    try {
      const result = await step();
      return this.wanted === wanted && this.mode === 'preparing' ? result : undefined;
    } catch (error) {
      if (this.wanted !== wanted) return undefined;
      this.refusal = messageOf(error);
      this.enter('refused');
      return undefined;
    }
  }

  private async prepare(): Promise<boolean> {
    const specs = this.wanted.map(({ spec }) => spec);
    const typical = specs.find(({ settings }) => settings.epochs !== 0) ?? specs[0];
    return (await this.preparing(() => this.estimator.of(typical, this.dataset))) !== undefined;
  }

  /** Takes up what the archive has of the wanted runs, and says whether they are still wanted. */
  private async recall(accepts: (record: RunRecord) => boolean = () => true): Promise<boolean> {
    const unknown = (): string[] =>
      this.wanted.map(({ key }) => key).filter((key) => !this.records.has(key) && !this.again.has(key));
    const takeUp = (source: { get(key: string): RunRecord | undefined }): void => {
      for (const key of unknown()) {
        const record = source.get(key);
        if (record && accepts(record)) this.records.set(key, record);
      }
    };
    takeUp(this.archive.recent);
    const found = await this.preparing(() =>
      this.archive.recall(unknown(), () => this.wanted.length <= MOST_RUNS_RECALLED_WHOLE),
    );
    if (found) takeUp(found);
    return found !== undefined;
  }

  /** Their checkpoints go too, if they hold less than `keptFrom` seconds of work. */
  private forget(condition: (key: string, record: RunRecord) => boolean, keptFrom = Infinity): void {
    for (const [key, record] of this.records) {
      if (!condition(key, record)) continue;
      this.records.delete(key);
      this.again.delete(key);
      const { control, ended = Promise.resolve() } = this.active.get(key) ?? {};
      if (control) control.order = 'cancel';
      if (!hasEnded(record) && record.seconds < keptFrom) void ended.then(() => this.archive.discard(key));
    }
  }

  private rest(): void {
    this.enter(this.view().records.every(hasEnded) ? 'finished' : 'ready');
  }

  private enter(mode: Mode, untilTask?: number): void {
    this.mode = mode;
    this.untilTask = untilTask;
    this.schedule();
  }

  private recordOf({ key, spec }: Wanted): RunRecord {
    return this.records.get(key) ?? emptyRecord(spec);
  }

  private schedule(): void {
    if (this.mode === 'running') {
      const open = this.wanted.filter((run) => !hasEnded(this.recordOf(run)));
      const due = open.filter((run) => this.recordOf(run).tasksDone < (this.untilTask ?? Infinity));
      const concurrency = this.pool.concurrencyFor(this.estimator.result?.bytes);
      for (const run of due) if (this.active.size < concurrency && !this.active.has(run.key)) this.launch(run);
      if (due.length === 0) this.mode = open.length === 0 ? 'finished' : 'paused';
    }
    this.onChange();
  }

  private launch(run: Wanted): void {
    const { key, spec } = run;
    const control: RunControl = { order: 'run' };
    const isProbed = spec.seed === this.wanted[0].spec.seed && this.wanted.length <= MOST_RUNS_PROBED;
    const job = {
      spec,
      untilTask: this.untilTask,
      snapshotBytes: isProbed ? SNAPSHOT_BYTES.firstSeed : SNAPSHOT_BYTES.others,
      weightBytes: WEIGHT_BYTES / this.wanted.length,
    };
    const onRecord = (record: RunRecord): void => {
      if (control.order !== 'cancel') this.records.set(key, record);
      this.onChange();
    };
    const record = this.recordOf(run);
    this.records.set(key, record);
    const request = { key, job, record, control, isAgain: this.again.has(key), onRecord };
    const ended = trainStored(request, this.pool, this.archive, this.dataset).then(() => {
      this.active.delete(key);
      this.schedule();
    });
    this.active.set(key, { control, ended });
  }
}
