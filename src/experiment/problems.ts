import type { Run } from '../continual/run';
import { memoryStore } from '../core/store';
import type { Advance, Work } from '../core/work';
import type { Dataset } from '../data/dataset';
import { labOf } from '../labs';
import type { Problem, Workspace } from '../labs/lab';
import { Memo } from '../labs/memo';
import { strategyOf } from '../labs/strategies';
import { forgiving, HUB, type Host } from '../models/pretrained/host';
import { problemKey, type RunSpec } from './runs';

const SLICE_MS = 100;

/** A worker's dataset, and the last problem posed on it: consecutive runs mostly share one. */
export class Problems {
  private dataset?: Dataset;
  private last?: { key: string; work: Work<Problem>; problem?: Problem };
  private readonly workspace: Workspace;

  constructor(host: Host = { cache: memoryStore(), hub: HUB, onnxBinary: '' }) {
    this.workspace = { host: { ...host, cache: forgiving(host.cache) }, memo: new Memo() };
  }

  load(dataset: Dataset): void {
    this.dataset = dataset;
  }

  /** Works for a moment on a run's problem, which may need a download and its texts encoded. Undefined means ready. */
  async prepare(spec: RunSpec): Promise<Advance | undefined> {
    const key = problemKey(spec);
    if (spec.data && spec.data !== this.dataset?.checksum) throw new Error("The run's dataset is not loaded.");
    if (this.last?.key !== key) {
      await this.last?.work.return(undefined as never);
      this.last = {
        key,
        work: labOf(spec).pose(spec.data ? this.dataset : undefined, spec.settings, spec.seed, this.workspace),
      };
    }
    const { last } = this;
    for (const began = performance.now(); !last.problem;) {
      const next = await last.work.next().catch((error: unknown) => {
        this.last = undefined;
        throw error;
      });
      if (next.done) last.problem = next.value;
      else if (typeof next.value === 'object' && performance.now() - began > SLICE_MS) return next.value;
    }
    return undefined;
  }

  /** The caller knows which lab the run is of, and so which kind of problem it has. */
  async of<Kind extends Problem = Problem>(spec: RunSpec): Promise<Kind> {
    while (await this.prepare(spec));
    return this.last?.problem as Kind;
  }

  async runOf(spec: RunSpec): Promise<Run> {
    const { stream, ...problem } = await this.of(spec);
    const { methods } = strategyOf(spec.strategy);
    return { ...problem, tasks: stream.tasks, methods, settings: spec.settings, seed: spec.seed };
  }
}
