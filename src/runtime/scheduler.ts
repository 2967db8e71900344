import { sum } from '../core/arrays';
import { messageOf } from '../core/errors';
import type { Dataset } from '../datasets/dataset';
import { isFirstScreen } from '../experiment/first-screen';
import { labOf } from '../experiment/labs';
import { codeOf, withoutMethods, type RunSpec } from '../experiment/runs';
import { keysOf, type Archive, type RunKeys } from '../persistence/archive';
import { emptyRecord, hasEnded, isFinished, type RunRecord } from '../results/record';
import { CostEstimator, type Preparation } from './cost-estimator';
import { taskSeconds } from './time-estimate';
import { trainStored } from './train-stored';
import { WEIGHT_BYTES, type CostEstimate } from './trainer';
import type { RunControl, TrainingPool } from './training-pool';

/** `ready` waits for a click, because the work is long or was stopped. */
type Mode = 'preparing' | 'ready' | 'running' | 'paused' | 'finished' | 'refused';

export interface SchedulerView {
  mode: Mode;
  /** One for each selected run, in order. */
  records: RunRecord[];
  /** Like `records`, but a run that is being retrained has its earlier, stored result. */
  kept: RunRecord[];
  estimate?: CostEstimate;
  preparation?: Preparation;
  refusal?: string;
  share: number;
  secondsLeft: number;
}

export interface RunOptions {
  dataset?: Dataset;
  /** Even preparing waits for a click. */
  waitsForClick?: boolean;
  /** Their keys in the archive, if not this version's own. */
  keys?: RunKeys;
  /** The runs are only for comparison, so they need no estimate if all have finished. */
  isForComparison?: boolean;
}

interface SelectedRun {
  key: string;
  spec: RunSpec;
}

const STARTS_ITSELF_SECONDS = 30;
/** A run that is no longer selected keeps its checkpoint if it has trained this long. */
const WORTH_KEEPING_SECONDS = 10;
/** Probes show the first seed, so its weights are kept even for a large model, unless there are many runs. */
const MOST_RUNS_PROBED = 20;
const MOST_RUNS_RECALLED_WHOLE = 100;
const SNAPSHOT_BYTES = { firstSeed: 300e6, others: 8e6 };

/** Keeps a pool working on the selected runs. Schedulers may share a pool and an archive. */
export class RunScheduler {
  private selected: SelectedRun[] = [];
  private dataset?: Dataset;
  private mode: Mode = 'preparing';
  private untilTask?: number;
  private refusal?: string;
  private readonly estimator: CostEstimator;
  private readonly records = new Map<string, RunRecord>();
  /** The earlier results of the runs that are being retrained. */
  private readonly retraining = new Map<string, RunRecord>();
  private readonly active = new Map<string, { control: RunControl; ended: Promise<void> }>();

  constructor(
    private readonly pool: TrainingPool,
    private readonly archive: Archive,
    private readonly onChange: () => void,
  ) {
    this.estimator = new CostEstimator(pool, onChange);
  }

  /** Selects runs, and cancels the others. Training starts by itself if it is short, or was under way when its page closed. */
  async select(
    specs: RunSpec[],
    { dataset, waitsForClick, isForComparison, keys = keysOf(specs) }: RunOptions = {},
  ): Promise<void> {
    // A checkpoint that came in a file is kept however little it holds.
    const own = keysOf(this.selected.map(({ spec }) => spec));
    const keptFrom = this.selected.some(({ key, spec }) => key !== own[spec.id]) ? 0 : WORTH_KEEPING_SECONDS;
    this.selected = specs.map((spec) => ({ key: keys[spec.id], spec }));
    const selectedKeys = new Set(this.selected.map(({ key }) => key));
    const has = (status: RunRecord['status']): boolean =>
      [...this.records.values()].some((run) => run.status === status);
    this.dataset = dataset;
    this.forget((key) => !selectedKeys.has(key), keptFrom);
    if (specs.length === 0) {
      this.estimator.cancel();
      return this.setMode('finished');
    }
    const wasPaused = this.mode === 'paused' && has('running');
    if (!(await this.recall())) return;
    const resumes = !wasPaused && has('running');
    if ((waitsForClick && !resumes) || (isForComparison && this.view().records.every(hasEnded))) {
      this.estimator.forget();
      return this.becomeIdle();
    }
    if (!(await this.prepare())) return;
    if (!resumes && (wasPaused || has('parked'))) this.setMode('paused');
    else this.setMode(resumes || this.isShort() ? 'running' : 'ready');
  }

  /** Resumes. If all runs are finished, trains them again so that they can be watched. */
  play(): void {
    if (this.mode === 'finished') {
      const before = this.selected.map((run) => [run.key, this.recordOf(run)] as const);
      this.forget(() => true);
      for (const [key, record] of before) this.retraining.set(key, record);
      this.pool.forgetSharedWork();
    }
    if (this.estimator.result) this.setMode('running');
    else void this.prepare().then((isReady) => isReady && this.setMode('running'));
  }

  /** Takes every unfinished run to one task beyond the furthest of them. */
  step(): void {
    const open = this.view().records.filter((record) => !hasEnded(record));
    this.setMode('running', open.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.afterTask ?? 0), 0) + 1);
  }

  pause(): void {
    for (const { control } of this.active.values()) if (control.order === 'run') control.order = 'park';
    this.setMode('paused');
  }

  /** Drops unfinished work. Finished runs stay, and so do those that were only being trained again. */
  async stop(): Promise<void> {
    this.estimator.cancel();
    this.forget((_, record) => !hasEnded(record));
    this.retraining.clear();
    if (await this.recall(isFinished)) this.becomeIdle();
  }

  /** Forgets every run, and resolves once none is being trained, so that they can be deleted. */
  async clear(): Promise<void> {
    const endings = [...this.active.values()].map(({ ended }) => ended);
    this.estimator.cancel();
    this.forget(() => true, 0);
    this.retraining.clear();
    this.setMode('ready');
    await Promise.all(endings);
  }

  view(): SchedulerView {
    const records = this.selected.map((run) => ({ ...this.recordOf(run), spec: run.spec }));
    const { result: estimate, preparation } = this.estimator;
    const planned = records.map(({ spec }) => (estimate ? sum(taskSeconds(spec, estimate.sizes, estimate.timing)) : 1));
    const left = records.map((record, i) => (hasEnded(record) ? 0 : planned[i] * (1 - record.share)));
    // The estimate is a guess from a few steps, so the runs' own times correct it.
    const spent = sum(records.map(({ seconds }) => seconds));
    const expected = sum(records.map(({ share }, i) => planned[i] * share));
    const correction = (spent + 1) / (expected + 1);
    const longest = left.reduce((most, seconds) => Math.max(most, seconds), 0);
    const secondsLeft = correction * Math.max(longest, sum(left) / this.pool.concurrencyFor(estimate?.bytes));
    const refusal = this.mode === 'refused' ? this.refusal : undefined;
    const kept = records.map((record, i) =>
      hasEnded(record) ? record : { ...(this.retraining.get(this.selected[i].key) ?? record), spec: record.spec },
    );
    const share = 1 - sum(left) / (sum(planned) || 1);
    return { mode: this.mode, records, kept, estimate, preparation, refusal, share, secondsLeft };
  }

  /** The first screen is timed while the page is still loading, so its estimate may be too high to trust. */
  private isShort(): boolean {
    return isFirstScreen(this.selected.map(({ spec }) => spec)) || this.view().secondsLeft <= STARTS_ITSELF_SECONDS;
  }

  /** Returns undefined if the step fails, which is shown, or if the selection has changed by the time it ends. */
  private async preparing<T>(step: () => Promise<T>): Promise<T | undefined> {
    const { selected } = this;
    this.setMode('preparing');
    try {
      const result = await step();
      return this.selected === selected && this.mode === 'preparing' ? result : undefined;
    } catch (error) {
      if (this.selected !== selected) return undefined;
      this.refusal = messageOf(error);
      this.setMode('refused');
      return undefined;
    }
  }

  private async prepare(): Promise<boolean> {
    const specs = this.selected.map(({ spec }) => spec);
    const trained = specs.filter(({ settings }) => settings.epochs !== 0);
    // A plug-in's model may fail, which should stop no other run.
    const typical = trained.find((spec) => codeOf(withoutMethods(spec)).length === 0) ?? trained.at(0) ?? specs[0];
    return (await this.preparing(() => this.estimator.of(typical, this.dataset))) !== undefined;
  }

  /** Loads the selected runs from the archive. Returns false if that fails or the selection has changed. */
  private async recall(accepts: (record: RunRecord) => boolean = () => true): Promise<boolean> {
    const unknown = (): string[] =>
      this.selected.map(({ key }) => key).filter((key) => !this.records.has(key) && !this.retraining.has(key));
    const adopt = (source: { get(key: string): RunRecord | undefined }): void => {
      for (const key of unknown()) {
        const record = source.get(key);
        if (record && accepts(record)) this.records.set(key, record);
      }
    };
    adopt(this.archive.recent);
    const found = await this.preparing(() =>
      this.archive.recall(unknown(), () => this.selected.length <= MOST_RUNS_RECALLED_WHOLE),
    );
    if (found) adopt(found);
    return found !== undefined;
  }

  /** Also deletes their checkpoints, if they hold less than `keptFrom` seconds of work. */
  private forget(condition: (key: string, record: RunRecord) => boolean, keptFrom = Infinity): void {
    for (const [key, record] of this.records) {
      if (!condition(key, record)) continue;
      this.records.delete(key);
      this.retraining.delete(key);
      const { control, ended = Promise.resolve() } = this.active.get(key) ?? {};
      if (control) control.order = 'cancel';
      if (!hasEnded(record) && record.seconds < keptFrom) void ended.then(() => this.archive.discard(key));
    }
  }

  private becomeIdle(): void {
    this.setMode(this.view().records.every(hasEnded) ? 'finished' : 'ready');
  }

  private setMode(mode: Mode, untilTask?: number): void {
    this.mode = mode;
    this.untilTask = untilTask;
    this.schedule();
  }

  private recordOf({ key, spec }: SelectedRun): RunRecord {
    return this.records.get(key) ?? emptyRecord(spec);
  }

  private schedule(): void {
    if (this.mode === 'running') {
      const open = this.selected.filter((run) => !hasEnded(this.recordOf(run)));
      const due = open.filter((run) => this.recordOf(run).tasksDone < (this.untilTask ?? Infinity));
      const concurrency = this.pool.concurrencyFor(this.estimator.result?.bytes);
      for (const run of due) if (this.active.size < concurrency && !this.active.has(run.key)) this.launch(run);
      if (due.length === 0) this.mode = open.length === 0 ? 'finished' : 'paused';
    }
    this.onChange();
  }

  private launch(run: SelectedRun): void {
    const { key, spec } = run;
    const control: RunControl = { order: 'run' };
    const isProbed = spec.seed === this.selected[0].spec.seed && this.selected.length <= MOST_RUNS_PROBED;
    const job = {
      spec,
      untilTask: this.untilTask,
      snapshotBytes: isProbed ? SNAPSHOT_BYTES.firstSeed : SNAPSHOT_BYTES.others,
      sendsFrames: isProbed && labOf(spec).hasLivePanels,
      weightBytes: WEIGHT_BYTES / this.selected.length,
    };
    const onRecord = (record: RunRecord): void => {
      if (control.order !== 'cancel') this.records.set(key, record);
      this.onChange();
    };
    const record = this.recordOf(run);
    this.records.set(key, record);
    const request = { key, job, record, control, retrains: this.retraining.has(key), onRecord };
    const ended = trainStored(request, this.pool, this.archive, this.dataset).then(() => {
      this.active.delete(key);
      this.schedule();
    });
    this.active.set(key, { control, ended });
  }
}
