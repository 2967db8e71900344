// A run in a worker: how it is worked on in slices, and what is reported after each.

import { device } from '../compute/program';
import { sum } from '../core/arrays';
import { packRows } from '../core/packed-rows';
import { stageInWords, type Work } from '../core/work';
import type { RunSpec } from '../experiment/runs';
import type { Checkpoint, Update } from '../results/record';
import { TASK_DONE, TASK_LEARNED } from '../training/loop';
import { storedExamples, type Run } from '../training/run';
import { saveState, type RunState } from '../training/state';
import { floatsIn, tensorsIn } from '../training/tensor-tree';
import { carriedIn } from '../training/update';
import { snapshotOf } from './snapshots';
import { shareDone } from './time-estimate';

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
  /** The last weights are sent if they fit in this, and what an update needs if that fits too. */
  weightBytes?: number;
  /** Frames are sent as it trains, as often as their size allows. */
  sendsFrames?: boolean;
  /** For slow motion: an update comes after this many steps at most, and always with a frame. */
  stepsPerFrame?: number;
}

export interface Active {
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

export async function workSlice(active: Active): Promise<string | undefined> {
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

async function endingOf({ job, run, state }: Active): Promise<Pick<Update, 'weights' | 'ending'>> {
  const { weights, masks, prototypes } = await snapshotOf(run, state, state.task);
  const floats = sum([...tensorsIn([state.weights, state.kept, state.optimiser])].map(({ size }) => size));
  const carried =
    4 * floats <= (job.weightBytes ?? 0) ? carriedIn(await saveState({ ...state, measurements: [] })) : undefined;
  return { weights, ending: { masks, prototypes, carried } };
}

export async function report(active: Active, milestone: string | undefined, park: boolean): Promise<Update> {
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
    progress: {
      stage,
      tasksDone: state.task,
      share,
      steps: state.steps,
      seconds,
      storedEvents: stored.length,
      storedNumbers: floatsIn(state.kept),
    },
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
  if (status === 'finished' && bytes <= (job.weightBytes ?? 0)) Object.assign(update, await endingOf(active));
  // A GPU reports a fault late, so check for one before anything is saved.
  if (isDue || taskDone) await device().flush();
  return update;
}
