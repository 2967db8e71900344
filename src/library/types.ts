// What `run`, `predict` and `update` take and give.
import type { Change, Prediction, Query } from '../core/prediction';

export type { Answer, Change, PastEvent, Prediction } from '../core/prediction';

type Value = number | string;

/** An experiment file's fields, and how to run it. */
export interface RunOptions {
  /** The settings to start from. Without it, the first of the lab that `data` or `study` is for. */
  preset?: string;
  /** Names in the catalogue, and in Node paths, or in a page files. */
  data?: (string | File)[];
  strategies?: string[];
  seeds?: number[];
  /** A list of values makes a grid. */
  settings?: Record<string, Value | Value[]>;
  /** One of the papers' studies. */
  study?: string;
  /** In Node, the paths of modules. In a page, their addresses or files. */
  plugins?: (string | URL | File)[];
  /** In Node, a folder for the results. The same call then carries on where it stopped. */
  out?: string;
  /** With `out`, what else to write. */
  export?: ('splits' | 'ranks' | 'embeddings' | 'model')[];
  /** How many cores to use, for several runs or one large one. */
  jobs?: number;
  /** A page has only `wasm`. */
  backend?: 'wasm' | 'webgpu';
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface Progress {
  /** Of all the runs, from 0 to 1. */
  share: number;
  /** The latest line that the command would have printed. */
  message: string;
}

/** An empty cell is left out. */
interface Row {
  [column: string]: Value | undefined;
  run: string;
  metric: string;
  data: string;
}

export interface SummaryRow extends Row {
  strategy: string;
  seed: number;
  average: number;
  current?: number;
  bwt?: number;
  fwt?: number;
  forgetting?: number;
  seconds: number;
}

export interface ScoreRow extends Row {
  strategy: string;
  seed: number;
  after_task: number;
  on_task: number;
  value: number;
}

export interface CurveRow extends Row {
  step: number;
  on_task: number;
  position: number;
  value: number;
}

/** Each list has the rows of the CSV of its name. */
export interface Results {
  summary: SummaryRow[];
  scores: ScoreRow[];
  curves: CurveRow[];
  /** If the tasks have domains. */
  tasks?: Record<string, Value | undefined>[];
  /** If there were downstream tests. */
  downstream?: Record<string, Value | undefined>[];
  /** What a reader of these results should know, such as that a setting was ignored. */
  notices: string[];
}

export interface LoadOptions extends Pick<RunOptions, 'plugins'> {
  /** The id of the run to ask. Without it, the best on validation. */
  run?: string;
  /** Where a folder's data is, if it has moved. */
  data?: string[];
}

export interface Question extends Omit<Query, 'pixels' | 'where'> {
  /** A PNG or JPEG to classify: in Node its path, and in a page its file. */
  picture?: string | File;
  /** How many answers to give. */
  top?: number;
}

export interface LoadedModel {
  /** The id of its run. */
  run: string;
  predict(question: Question): Promise<Prediction>;
  /** Ends its worker, which would keep Node running. */
  close(): void;
}

export interface UpdateOptions extends Pick<
  RunOptions,
  'plugins' | 'out' | 'jobs' | 'backend' | 'signal' | 'onProgress'
> {
  /** The new data. */
  data: (string | File)[];
  /** The first and last dates or steps of it to read. */
  from?: string;
  to?: string;
  /** The id of the one run to update. Without it, all are. */
  run?: string;
  /** Where a folder's data is, if it has moved. */
  earlierData?: string[];
}

export interface UpdateResults extends Results {
  /** Each run's score on each task, before the update and after. */
  changes: Change[];
}

/** `from` is what `run` or `update` returned, or in Node a folder of results. */
export interface UsingModels {
  /** Loads a trained model, to ask it many times. */
  load: (from: string | Results, options?: LoadOptions) => Promise<LoadedModel>;
  /** Asks a trained model once. */
  predict: (from: string | Results, question: Question & LoadOptions) => Promise<Prediction>;
  /** Has trained models learn new data as one more task. They stay as they were. */
  update: (from: string | Results, options: UpdateOptions) => Promise<UpdateResults>;
}

/** What `run` throws once the other runs have finished, if some failed. */
export class RunsFailed extends Error {
  override name = 'RunsFailed';

  constructor(
    readonly failures: { run: string; message: string }[],
    /** Of the runs that finished. */
    readonly results: Results,
  ) {
    super(failures.map(({ run, message }) => `${run} failed. ${message}`).join('\n'));
  }
}
