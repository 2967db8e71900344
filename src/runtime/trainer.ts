import { transfer } from 'comlink';
import { startBackend, type Backend } from '../compute/backend';
import { chooseTiles, type TileSpeeds } from '../compute/kernels/linear/choose-tiles';
import { device } from '../compute/program';
import type { WasmOptions } from '../compute/wasm-device';
import { InputError } from '../core/errors';
import type { Prediction, Query, TrainedModel } from '../core/prediction';
import { finish, type StageProgress } from '../core/work';
import type { Dataset } from '../datasets/dataset';
import { sizesOf } from '../datasets/profile';
import { labOf } from '../experiment/labs';
import type { Plugin, PluginCode } from '../experiment/plugins/plugin';
import { predictAll } from '../experiment/predict';
import { isPortable, type RunSpec } from '../experiment/runs';
import { toCsv } from '../io/to-csv';
import type { Host } from '../pretrained/host';
import type { Loan } from '../pretrained/lending';
import { outlineOf } from '../results/outline';
import type { Outline, RankedQueries, Update } from '../results/record';
import { exampleRows } from '../results/tables';
import { runToEnd, startRun, TASK_DONE } from '../training/loop';
import type { TaskSize } from '../training/plan';
import type { Run } from '../training/run';
import { loadState } from '../training/state';
import { release } from '../training/tensor-tree';
import { report, workSlice, type Active, type Job } from './job';
import { checkFit, measureTiming } from './measure-cost';
import { modelFile } from './model-file';
import { leakCheck } from './plugins/leaks';
import type { PluginLoader } from './plugins/load';
import { Problems } from './problems';
import { snapshotOf } from './snapshots';
import { taskSeconds, TYPICAL_TIMING, type Timing } from './time-estimate';
import { withWeights } from './with-weights';

export interface JobUpdate extends Update {
  /** The model's file, in the last update of a job that `wantsModel`. */
  model?: Uint8Array;
}

export interface CostEstimate extends Outline {
  sizes: TaskSize[];
  timing: Timing;
  /** Of memory, for one run. */
  bytes: number;
}

/** For the last weights of all of an experiment's runs. */
export const WEIGHT_BYTES = 1e9;
/** A smaller model gains little from more threads or a better tile, and a helper would slow the page's drawing. */
const isLarge = ({ learner }: Run): boolean => learner.weightCount >= 250_000;

/** What a worker does: one run at a time, a slice for each call of `advance`. Calls must not overlap. */
export class Trainer {
  private readonly problems: Problems;
  private memory = Infinity;
  private active?: Active;
  private tiles?: Promise<TileSpeeds[]>;

  constructor(
    private readonly wasm?: WasmOptions,
    host?: Host,
    private readonly loadPlugin?: PluginLoader,
  ) {
    this.problems = new Problems(host, loadPlugin);
  }

  async start(backend: Backend, memory = Infinity): Promise<void> {
    this.memory = memory;
    await startBackend(backend, this.wasm);
  }

  load(dataset: Dataset): void {
    this.problems.load(dataset);
  }

  startLoan(): void {
    this.problems.startLoan();
  }

  lend(): Promise<Loan> {
    return this.problems.lend();
  }

  borrow(loan: Loan): Promise<void> {
    return this.problems.borrow(loan);
  }

  /** Runs a plug-in's code, to learn what it defines. */
  describe(code: PluginCode): Plugin {
    if (!this.loadPlugin) throw new InputError(`${code.name} cannot be run here.`);
    return this.loadPlugin(code).plugin;
  }

  prepare(spec: RunSpec): Promise<StageProgress | undefined> {
    return this.problems.prepare(spec);
  }

  /** Refuses what cannot run, and otherwise says what its tasks are. */
  async outline(spec: RunSpec): Promise<Outline> {
    device().setPortable?.(isPortable(spec));
    const run = await this.problems.runOf(spec);
    checkFit(run, labOf(spec), this.memory);
    if (device().variant === 'webgpu' && isLarge(run)) await this.tuneTiles();
    return outlineOf((await this.problems.of(spec)).stream, labOf(spec), device().variant);
  }

  async estimate(spec: RunSpec): Promise<CostEstimate> {
    const run = await this.problems.runOf(spec);
    const bytes = checkFit(run, labOf(spec), this.memory);
    return { ...(await this.outline(spec)), bytes, sizes: sizesOf(run.tasks), timing: await measureTiming(run) };
  }

  async splitCsv(spec: RunSpec): Promise<string> {
    const problem = await this.problems.of(spec);
    const { fields, rows } = labOf(spec).exports?.splits?.(problem) ?? {
      fields: ['id', 'task', 'part'],
      rows: exampleRows(problem.stream.tasks, () => []),
    };
    return toCsv(fields, rows);
  }

  async embeddingsCsv(spec: RunSpec, weights: Float32Array): Promise<string> {
    const problem = await this.problems.of(spec);
    const table = await withWeights({ weights }, async (flat) => labOf(spec).exports?.embeddings?.(problem, flat));
    return table ? toCsv(table.fields, table.rows) : '';
  }

  async modelFile(spec: RunSpec, model: TrainedModel): Promise<Uint8Array> {
    return modelFile(spec, await this.problems.of(spec), model);
  }

  async predict(spec: RunSpec, model: TrainedModel, queries: Query[], top: number): Promise<Prediction[]> {
    return predictAll(labOf(spec), await this.problems.of(spec), model, queries, top);
  }

  async begin(job: Job): Promise<Outline> {
    const outline = await this.outline(job.spec);
    const run = await this.problems.runOf(job.spec);
    const state = job.from ? loadState(job.from.saved) : startRun(run);
    const effort = taskSeconds(job.spec, sizesOf(run.tasks), TYPICAL_TIMING);
    const work = runToEnd(run, state);
    const { seconds = 0, backends: earlier = [] } = job.from ?? {};
    const backends = [...new Set([...earlier, outline.backend])];
    const [saved, framed] = [
      { seconds, measurements: 0 },
      { time: -Infinity, steps: -1 },
    ];
    const checkLeaks = leakCheck(job.spec, state);
    this.active = {
      job,
      run,
      state,
      work,
      checkLeaks,
      effort,
      stage: 'Training',
      seconds,
      backends,
      sent: 0,
      saved,
      framed,
    };
    return { ...outline, backend: backends.join('+') };
  }

  /** Works for a moment, or to the end of a task, and reports. Once the run has ended it returns undefined. */
  async advance(park = false, threads = 1): Promise<JobUpdate | undefined> {
    if (!this.active) return undefined;
    const { job, run, state } = this.active;
    device().setThreads?.(isLarge(run) ? threads : 1);
    try {
      const milestone = park ? undefined : await workSlice(this.active);
      if (milestone) this.active.checkLeaks(milestone);
      const update: JobUpdate = await report(this.active, milestone, park);
      if (milestone === TASK_DONE && job.wantsRanks) update.ranks = await this.rankTests(this.active);
      if (update.status === 'finished' && job.wantsModel)
        update.model = await this.modelFile(job.spec, await snapshotOf(run, state, state.task));
      if (update.status !== 'running') await this.close();
      // Packed measurements are made for this update alone, so they are moved and not copied.
      const packed = [update.measurements, update.checkpoint?.saved.state.measurements];
      const buffers = packed.flatMap((rows) => (rows && 'numbers' in rows ? rows.numbers.buffer : []));
      return transfer(update, buffers);
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.active?.work.return();
    if (this.active) device().setThreads?.(1);
    release(this.active?.state);
    this.active = undefined;
  }

  protected tuneTiles(): Promise<TileSpeeds[]> {
    return (this.tiles ??= chooseTiles());
  }

  private async rankTests({ job, run, state }: Active): Promise<RankedQueries[]> {
    const problem = await this.problems.of(job.spec);
    const ranked: RankedQueries[] = [];
    for (const { test } of run.tasks) {
      const events = test.toSorted();
      const work = labOf(job.spec).exports?.ranks?.(problem, state.weights, events);
      if (work) ranked.push({ events, ...(await finish(work)) });
    }
    return ranked;
  }
}
