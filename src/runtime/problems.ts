import { ignoringErrors, memoryStore } from '../core/store';
import type { StageProgress, Work } from '../core/work';
import type { Dataset } from '../datasets/dataset';
import type { Problem, Workspace } from '../experiment/lab';
import { labOf } from '../experiment/labs';
import { Memo } from '../experiment/memo';
import { problemKey, type RunSpec } from '../experiment/runs';
import { methodSettingKey } from '../experiment/settings';
import { strategyOf } from '../experiment/strategies';
import { HUB, type Host } from '../pretrained/host';
import type { Run } from '../training/run';

const SLICE_MS = 100;

/** A worker's dataset, and the last problem made from it: consecutive runs mostly share one. */
export class Problems {
  private dataset?: Dataset;
  private last?: { key: string; work: Work<Problem>; problem?: Problem };
  private readonly workspace: Workspace;

  constructor(host: Host = { cache: memoryStore(), hub: HUB, onnxBinary: '' }) {
    this.workspace = { host: { ...host, cache: ignoringErrors(host.cache) }, memo: new Memo() };
  }

  load(dataset: Dataset): void {
    this.dataset = dataset;
  }

  /** Does a slice of the work of building a run's problem, such as downloading or encoding. Returns undefined when done. */
  async prepare(spec: RunSpec): Promise<StageProgress | undefined> {
    const key = problemKey(spec);
    if (spec.data && spec.data !== this.dataset?.checksum) throw new Error("The run's dataset is not loaded.");
    if (this.last?.key !== key) {
      await this.last?.work.return(undefined as never);
      const dataset = spec.data ? this.dataset : undefined;
      this.last = { key, work: labOf(spec).createProblem(dataset, spec.settings, spec.seed, this.workspace) };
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

  async of(spec: RunSpec): Promise<Problem> {
    while (await this.prepare(spec));
    return this.last?.problem as Problem;
  }

  async runOf(spec: RunSpec): Promise<Run> {
    const { stream, ...problem } = await this.of(spec);
    const { methods } = strategyOf(spec.strategy);
    const { settings, seed } = spec;
    return { ...problem, tasks: stream.tasks, methods, settings, keyOf: methodSettingKey, seed };
  }
}
