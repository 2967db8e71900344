import { transfer } from 'comlink';
import { startBackend, type Backend } from '../compute/backend';
import { device } from '../compute/program';
import type { WasmOptions } from '../compute/wasm-device';
import { InputError } from '../core/errors';
import { packRows } from '../core/packed-rows';
import { finish, stageInWords, type StageProgress, type Work } from '../core/work';
import type { Dataset } from '../datasets/dataset';
import { sizesOf } from '../datasets/profile';
import { labOf } from '../experiment/labs';
import type { Plugin, PluginCode } from '../experiment/plugins/plugin';
import type { RunSpec } from '../experiment/runs';
import { toCsv } from '../io/to-csv';
import type { Host } from '../pretrained/host';
import type { Loan } from '../pretrained/lending';
import { outlineOf } from '../results/outline';
import type { Checkpoint, Outline, RankedQueries, Update } from '../results/record';
import { exampleRows } from '../results/tables';
import { runToEnd, startRun, TASK_DONE, TASK_LEARNED } from '../training/loop';
import type { TaskSize } from '../training/plan';
import { storedExamples, type Run } from '../training/run';
import { loadState, saveState, type RunState } from '../training/state';
import { release } from '../training/tensor-tree';
import { checkFit, measureTiming } from './measure-cost';
import { modelFile, type TrainedModel } from './model-file';
import { leakCheck } from './plugins/leaks';
import type { PluginLoader } from './plugins/load';
import { Problems } from './problems';
import { snapshotOf } from './snapshots';
import { shareDone, taskSeconds, TYPICAL_TIMING, type Timing } from './time-estimate';
import { withWeights } from './with-weights';

export interface Job {
  spec: RunSpec;
  from?: Checkpoint;
  /** Pause when this many tasks are done. */
  untilTask?: number;
  /** Besides the checkpoint after each task, one is sent whenever this long has passed. */
  checkpointSeconds?: number;
  wantsRanks?: boolean;
  wantsModel?: boolean;
  /** With nothing to plot them, the measurements come only with the last update, and are not held twice until then. */
  defersMeasurements?: boolean;
  /** Snapshots are sent if all of them would fit in this. */
  snapshotBytes?: number;
  /** The last weights are sent if they fit in this. */
  weightBytes?: number;
  /** Frames are sent as it trains, as often as their size allows. */
  sendsFrames?: boolean;
  /** For slow motion: an update comes after this many steps at most, and always with a frame. */
  stepsPerFrame?: number;
}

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

interface Active {
  job: Job;
  run: Run;
  state: RunState;
  work: Work;
  checkLeaks: (milestone: string) => void;
  effort: number[];
  stage: string;
  seconds: number;
  backends: string[];
  sent: number;
  /** When the last frame was sent. */
  framed: { time: number; steps: number };
  /** The run's `seconds`, and how many measurements it had, at its last checkpoint. */
  saved: { seconds: number; measurements: number };
}

const SLICE_MS = 40;
/** With frames, a slice is shorter. A large model's come less often, since each is copied twice and then probed. */
const FRAME = { ms: 20, weightsPerMs: 400 };
const CHECKPOINT_SECONDS = 60;
/** A checkpoint holds the whole matrix. Past about 50 tasks, saving it after each would cost the cube of their number. */
const [MANY_MEASUREMENTS, LEAST_GROWTH] = [25_000, 1.1];
/** For the last weights of all of an experiment's runs. */
export const WEIGHT_BYTES = 1e9;

/** What a worker does: one run at a time, a slice for each call of `advance`. Calls must not overlap. */
export class Trainer {
  private readonly problems: Problems;
  private backend = '';
  private memory = Infinity;
  private active?: Active;

  constructor(
    private readonly wasm?: WasmOptions,
    host?: Host,
    private readonly loadPlugin?: PluginLoader,
  ) {
    this.problems = new Problems(host, loadPlugin);
  }

  async start(backend: Backend, memory = Infinity): Promise<void> {
    this.memory = memory;
    this.backend = await startBackend(backend, this.wasm);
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
    checkFit(await this.problems.runOf(spec), labOf(spec), this.memory);
    return outlineOf((await this.problems.of(spec)).stream, labOf(spec), this.backend);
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

  async begin(job: Job): Promise<Outline> {
    const outline = await this.outline(job.spec);
    const run = await this.problems.runOf(job.spec);
    const state = job.from ? loadState(job.from.saved) : startRun(run);
    const effort = taskSeconds(job.spec, sizesOf(run.tasks), TYPICAL_TIMING);
    const work = runToEnd(run, state);
    const { seconds = 0, backends: earlier = [] } = job.from ?? {};
    const backends = [...new Set([...earlier, this.backend])];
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
  async advance(park = false): Promise<JobUpdate | undefined> {
    if (!this.active) return undefined;
    const { job, run, state } = this.active;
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
    release(this.active?.state);
    this.active = undefined;
  }

  private async rankTests({ job, run, state }: Active): Promise<RankedQueries[]> {
    const problem = await this.problems.of(job.spec);
    const ranked: RankedQueries[] = [];
    for (const { test } of run.tasks) {
      const events = test.toSorted();
      const work = labOf(job.spec).exports?.ranks?.(problem, state.weights, events);
      if (work) ranked.push({ events, ranks: await finish(work) });
    }
    return ranked;
  }
}

async function workSlice(active: Active): Promise<string | undefined> {
  const began = performance.now();
  const { job, state } = active;
  const [ms, lastStep] = [job.sendsFrames ? FRAME.ms : SLICE_MS, state.steps + (job.stepsPerFrame ?? Infinity)];
  let milestone: string | undefined;
  while (!milestone && performance.now() - began < ms && state.steps < lastStep) {
    const { done, value: stage } = await active.work.next();
    if (done || stage === TASK_DONE) milestone = TASK_DONE;
    else if (stage === TASK_LEARNED) milestone = stage;
    else if (stage) active.stage = stageInWords(stage);
  }
  active.seconds += (performance.now() - began) / 1000;
  return milestone;
}

/** Training takes most of a task; the rest of its bar is left for scoring and consolidating. */
function shareOfTask({ state, run }: Active): number {
  const latest = state.measurements.findLast((measurement) => 'position' in measurement)?.position ?? 0;
  return state.task < run.tasks.length ? 0.9 * Math.max(0, latest - state.task) : 0;
}

function isFrameDue({ job, run, state, framed }: Active, isTaskDone: boolean): boolean {
  const hasWaited = performance.now() - framed.time >= run.learner.weightCount / FRAME.weightsPerMs;
  const isWanted = job.stepsPerFrame !== undefined || (job.sendsFrames === true && (hasWaited || isTaskDone));
  return isWanted && (state.steps > framed.steps || isTaskDone);
}

async function report(active: Active, milestone: string | undefined, park: boolean): Promise<Update> {
  const { job, run, state, stage, seconds, backends } = active;
  const taskDone = milestone === TASK_DONE;
  const parks = park || (taskDone && state.task === job.untilTask);
  const status = state.task === run.tasks.length ? 'finished' : parks ? 'parked' : 'running';
  const stored = storedExamples(run, state);
  const share = shareDone(active.effort, state.task, shareOfTask(active));
  const fresh = job.defersMeasurements && status !== 'finished' ? [] : state.measurements.slice(active.sent);
  const update: Update = {
    type: 'update',
    status,
    progress: { stage, tasksDone: state.task, share, steps: state.steps, seconds, storedEvents: stored.length },
    measurements: job.defersMeasurements ? packRows(fresh) : fresh,
    isWhole: active.sent === 0,
  };
  active.sent += fresh.length;

  const checkpoint = async (): Promise<Checkpoint> => ({ saved: await saveState(state), seconds, backends });
  const { length: measurements } = state.measurements;
  const isWorthSaving = measurements < MANY_MEASUREMENTS || measurements >= LEAST_GROWTH * active.saved.measurements;
  const isLate = seconds - active.saved.seconds >= (job.checkpointSeconds ?? CHECKPOINT_SECONDS);
  const isDue = (taskDone && isWorthSaving) || parks || isLate;
  if (isDue && status !== 'finished') {
    update.checkpoint = await checkpoint();
    active.saved = { seconds, measurements };
  }
  if (milestone === TASK_LEARNED && state.task === 0 && !job.from) update.firstTask = await checkpoint();
  const bytes = 4 * run.learner.weightCount;
  if (taskDone && bytes * run.tasks.length <= (job.snapshotBytes ?? 0))
    update.snapshot = await snapshotOf(run, state, state.task);
  if (isFrameDue(active, taskDone)) {
    update.frame = { ...(await snapshotOf(run, state, taskDone ? state.task : state.task + 1)), steps: state.steps };
    active.framed = { time: performance.now(), steps: state.steps };
  }
  if (status === 'finished' && bytes <= (job.weightBytes ?? 0)) update.weights = await state.weights.data<'float32'>();
  // A GPU reports a fault late, so check for one before anything is saved.
  if (isDue || taskDone) await device().flush();
  return update;
}
