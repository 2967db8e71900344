import { InputError } from '../core/errors';
import { ignoringErrors, memoryStore } from '../core/store';
import type { StageProgress, Work } from '../core/work';
import type { Dataset } from '../datasets/dataset';
import type { Lab, Problem, Workspace } from '../experiment/lab';
import { labOf } from '../experiment/labs';
import { Memo } from '../experiment/memo';
import { usedAmong, type Plugin } from '../experiment/plugins/plugin';
import { problemKey, type RunSpec } from '../experiment/runs';
import { methodSettingKey } from '../experiment/settings';
import { strategyOfRun } from '../experiment/strategies';
import { HUB, type Host } from '../pretrained/host';
import { dataUrlOf, noting, type Loan } from '../pretrained/lending';
import type { Run } from '../training/run';
import { guardedExamples } from './plugins/examples';
import type { LoadedPlugin, PluginLoader } from './plugins/load';

const SLICE_MS = 100;

/** A worker's dataset, and the last problem made from it: consecutive runs mostly share one. */
export class Problems {
  private dataset?: Dataset;
  private last?: { key: string; work: Work<Problem>; problem?: Problem };
  private readonly workspace: Workspace;
  private readonly lent: Loan['cached'] = {};

  constructor(
    host: Host = { cache: memoryStore(), hub: HUB, onnxBinary: '' },
    private readonly loadPlugin?: PluginLoader,
  ) {
    this.workspace = { host: { ...host, cache: ignoringErrors(host.cache) }, memo: new Memo() };
  }

  load(dataset: Dataset): void {
    this.dataset = dataset;
  }

  /** From now on, what is taken from the cache is kept for `lend`. */
  startLoan(): void {
    this.workspace.host.cache = noting(this.workspace.host.cache, this.lent);
  }

  async lend(): Promise<Loan> {
    return { cached: this.lent, onnxBinary: await dataUrlOf(this.workspace.host.onnxBinary) };
  }

  async borrow({ cached, onnxBinary }: Loan): Promise<void> {
    this.workspace.host.onnxBinary = onnxBinary;
    await this.workspace.host.cache.put(cached);
  }

  /** Does a slice of the work of building a run's problem, such as downloading or encoding. Returns undefined when done. */
  async prepare(spec: RunSpec): Promise<StageProgress | undefined> {
    const key = problemKey(spec);
    if (spec.data && spec.data !== this.dataset?.checksum) throw new Error("The run's dataset is not loaded.");
    if (this.last?.key !== key) {
      await this.last?.work.return(undefined as never);
      const dataset = spec.data ? this.dataset : undefined;
      this.last = {
        key,
        work: this.labWithCode(spec).createProblem(dataset, spec.settings, spec.seed, this.workspace),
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

  async of(spec: RunSpec): Promise<Problem> {
    while (await this.prepare(spec));
    return this.last?.problem as Problem;
  }

  async runOf(spec: RunSpec): Promise<Run> {
    const { stream, ...problem } = await this.of(spec);
    // Each run gets its plug-ins afresh, so that nothing that one leaves in a variable reaches the next.
    const loaded = this.loaded(usedAmong(spec.plugins, [spec.strategy], [])).flatMap((each) => each.methods);
    const methods = strategyOfRun(spec).methods.map((known) => ({
      ...known,
      ...loaded.find(({ name }) => name === known.name),
    }));
    const storer = problem.learner.growth && methods.find(({ needs }) => needs === 'logits');
    if (storer)
      throw new InputError(`${storer.name} stores logits, so it cannot learn an update that brings new answers.`);
    const { settings, seed } = spec;
    const examples = loaded.length > 0 ? guardedExamples(stream.tasks, spec.strategy) : { tasks: stream.tasks };
    return { ...problem, ...examples, methods, settings, keyOf: methodSettingKey, seed };
  }

  /** The run's lab, in which a plug-in's model can be built. */
  private labWithCode(spec: RunSpec): Lab {
    const lab = labOf({ lab: spec.lab });
    const plugins = this.loadPlugin ? usedAmong(spec.plugins, [], [spec.settings[lab.modelKey]]) : [];
    const models = this.loaded(plugins).flatMap((each) => each.models);
    return (models.length > 0 && lab.models?.adding(models)) || labOf(spec);
  }

  private loaded(plugins: Plugin[]): LoadedPlugin[] {
    return plugins.map((plugin) => {
      if (!this.loadPlugin) throw new InputError(`${plugin.name} cannot be run here.`);
      const loaded = this.loadPlugin(plugin);
      // The run's key and its settings were made from the description.
      if (JSON.stringify(loaded.plugin) !== JSON.stringify(plugin))
        throw new InputError(
          `${plugin.name} does not define what this experiment says that it does. Run its code anew.`,
        );
      return loaded;
    });
  }
}
