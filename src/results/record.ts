import type { Ids } from '../core/arrays';
import type { DownstreamScore, Ranks } from '../core/learner';
import { unpackRows, type PackedRows } from '../core/packed-rows';
import type { RunSpec } from '../experiment/runs';
import type { Cell, CurvePoint, Measurement, SavedState } from '../training/state';
import type { Carried } from '../training/update';

/** What is known of a run before it trains. */
export interface Outline {
  taskNames: string[];
  /** Each task's domain, and what it holds in words, if the lab's tasks have domains. */
  taskFacts?: { domain: string; about: string }[];
  /** How many of the dataset's events are in a task. A record of format 1 does not say. */
  events?: { used: number; total: number };
  /** What guessing scores, if that depends on the settings. */
  chance?: number;
  notices: string[];
  backend: string;
}

/** A run as it stood after a task, for probes. */
export interface Snapshot {
  task: number;
  weights: Float32Array;
  stored: Ids;
  /** A classifier's `Variation`, and the inputs that a method makes up, if its methods have them. */
  masks?: Float32Array[];
  prototypes?: Float32Array;
  samples?: Float32Array;
  /** Only a frame has it: how many steps had been taken, somewhere within `task`. */
  steps?: number;
}

/** What using a finished run's weights takes besides, and what updating it does, if that was small enough to keep. */
export interface Ending extends Pick<Snapshot, 'masks' | 'prototypes'> {
  carried?: Carried;
}

export interface RankedQueries extends Ranks {
  events: Ids;
}

export interface Checkpoint {
  saved: SavedState;
  seconds: number;
  /** Those that the run has been on so far. */
  backends?: string[];
}

export interface Progress {
  stage: string;
  tasksDone: number;
  /** Of all the run's work, from 0 to 1. */
  share: number;
  steps: number;
  seconds: number;
  storedEvents: number;
  /** How many numbers its methods keep, besides those examples. A record of format 1 does not say. */
  storedNumbers?: number;
}

export interface Update {
  type: 'update';
  status: 'running' | 'parked' | 'finished';
  progress: Progress;
  measurements: Measurement[] | PackedRows;
  /** These are all the measurements so far, and not just the new ones. A run that resumes may have gone back a little. */
  isWhole: boolean;
  /** Those that a finished run ended with. */
  weights?: Float32Array;
  ending?: Ending;
  snapshot?: Snapshot;
  frame?: Snapshot;
  /** Each task's test queries, after the task just done. */
  ranks?: RankedQueries[];
  checkpoint?: Checkpoint;
  /** Any run with the same first task can resume from this. */
  firstTask?: Checkpoint;
}

export type RunEvent =
  | { type: 'preparing'; stage: string }
  | { type: 'begun'; outline: Outline }
  | Update
  | { type: 'failed'; message: string };

/** All that plots, storage and CSVs know of a run. */
export interface RunRecord extends Progress {
  spec: RunSpec;
  status: 'waiting' | Update['status'] | 'failed';
  outline?: Outline;
  cells: Cell[];
  curve: CurvePoint[];
  trials?: DownstreamScore[];
  snapshots: Snapshot[];
  /** The last few, while it is trained and watched. They are never stored. */
  frames?: Snapshot[];
  failure?: string;
}

export function emptyRecord(spec: RunSpec): RunRecord {
  const progress = { stage: 'Waiting', tasksDone: 0, share: 0, steps: 0, seconds: 0, storedEvents: 0 };
  return { spec, status: 'waiting', ...progress, cells: [], curve: [], snapshots: [] };
}

/** An array that gains nothing stays the same array, so that plots of it are not drawn again. */
function extended<T>(items: T[], more: T[]): T[] {
  return more.length > 0 ? items.concat(more) : items;
}

export const unmeasured = (record: RunRecord): RunRecord => ({ ...record, cells: [], curve: [], trials: [] });

export function withMeasurements(record: RunRecord, measurements: Update['measurements']): RunRecord {
  const all = unpackRows(measurements);
  const cells = all.filter((row) => 'afterTask' in row);
  const curve = all.filter((row) => 'step' in row);
  const trials = all.filter((row) => 'test' in row);
  return {
    ...record,
    cells: extended(record.cells, cells),
    curve: extended(record.curve, curve),
    trials: extended(record.trials ?? [], trials),
  };
}

/** Enough to fill the time between two renders of the page. Large ones come seldom, so the last is enough. */
const framesKept = ({ weights }: Snapshot): number => (weights.length < 50_000 ? 10 : 1);

export function reduce(record: RunRecord, event: RunEvent): RunRecord {
  if (event.type === 'failed') return { ...record, status: 'failed', failure: event.message };
  if (event.type === 'preparing') return { ...record, status: 'running', stage: event.stage };
  if (event.type === 'begun') return { ...record, status: 'running', outline: event.outline };
  const { status, progress, measurements, snapshot, frame, isWhole } = event;
  const { frames = [], ...rest } = record;
  const latest = status === 'finished' ? [] : frame ? [...frames, frame].slice(-framesKept(frame)) : frames;
  const snapshots = isWhole
    ? record.snapshots.slice(0, snapshot ? snapshot.task - 1 : progress.tasksDone)
    : record.snapshots;
  return {
    ...withMeasurements(isWhole ? unmeasured(rest) : rest, measurements),
    ...(latest.length > 0 && { frames: latest }),
    ...progress,
    status,
    // Probes find a task's snapshot by its place, so none is added after a gap.
    snapshots: extended(snapshots, snapshot?.task === snapshots.length + 1 ? [snapshot] : []),
  };
}

export const isFinished = ({ status }: RunRecord): boolean => status === 'finished';
export const hasEnded = ({ status }: RunRecord): boolean => status === 'finished' || status === 'failed';
