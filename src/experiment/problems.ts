import type { Run } from '../continual/run';
import { strategyOf } from '../labs/strategies';
import type { GraphDataset } from '../data/graph';
import { poseProblem, type Problem } from '../labs/temporal-graph';
import { problemKey, type RunSpec } from './runs';

/** A worker's dataset, and the last problem posed on it: consecutive runs mostly share one. */
export class Problems {
  private dataset?: GraphDataset;
  private last?: { key: string; problem: Problem };

  load(dataset: GraphDataset): void {
    this.dataset = dataset;
  }

  of(spec: RunSpec): Problem {
    const key = problemKey(spec);
    if (spec.data && spec.data !== this.dataset?.checksum) throw new Error("The run's dataset is not loaded.");
    if (this.last?.key !== key) {
      this.last = { key, problem: poseProblem(spec.data ? this.dataset : undefined, spec.settings, spec.seed) };
    }
    return this.last.problem;
  }

  runOf(spec: RunSpec): Run {
    const { stream, learner } = this.of(spec);
    const { methods } = strategyOf(spec.strategy);
    return { learner, tasks: stream.tasks, triples: stream, methods, settings: spec.settings, seed: spec.seed };
  }
}
