// Timing one backend against the other: for the tables of speed, and for the page's choice between them.
import type { Backend } from '../compute/backend';
import { ensure, sum } from '../core/arrays';
import type { Dataset } from '../datasets/dataset';
import { timingKey, withoutMethods, type RunSpec } from '../experiment/runs';
import { connect, type Connection, type Thread } from './threads';
import { taskSeconds, type Timing } from './time-estimate';
import type { CostEstimate, Trainer } from './trainer';

export type Timer = (backend: Backend, spec: RunSpec, dataset?: Dataset) => Promise<Timing>;

/** A run that the CPU ends sooner than this is not worth starting a GPU for. */
const BRIEF_SECONDS = 5;

/** Times real steps and real scoring. */
export async function timeIn(trainer: Connection<Trainer>['call'], spec: RunSpec, dataset?: Dataset): Promise<Timing> {
  if (dataset) await trainer.load(dataset);
  return (await trainer.estimate(withoutMethods(spec))).timing;
}

/** Each timing has a worker of its own. */
export function timerWith(spawn: () => Thread): Timer {
  return async (backend, spec, dataset) => {
    const { call: trainer, close } = connect<Trainer>(spawn());
    try {
      await trainer.start(backend);
      return await timeIn(trainer, spec, dataset);
    } finally {
      close();
    }
  };
}

/** Times each kind of run once on each backend. */
export class BackendSelector {
  private readonly timings = new Map<string, Promise<Timing | undefined>>();

  constructor(private readonly time: Timer) {}

  /** Returns the faster backend. `estimate` was made on the `current` one. A backend that cannot be timed is not chosen. */
  async fastest(
    current: Backend,
    estimate: CostEstimate,
    spec: RunSpec,
    dataset?: Dataset,
  ): Promise<{ backend: Backend; timing: Timing }> {
    const timingOn = (backend: Backend): Promise<Timing | undefined> =>
      ensure(this.timings, backend + timingKey(spec), () =>
        backend === current
          ? Promise.resolve(estimate.timing)
          : this.time(backend, spec, dataset).catch(() => undefined),
      );
    const seconds = (timing?: Timing): number => (timing ? sum(taskSeconds(spec, estimate.sizes, timing)) : Infinity);
    const cpu = await timingOn('wasm');
    const gpu = seconds(cpu) < BRIEF_SECONDS ? undefined : await timingOn('webgpu');
    if (gpu && seconds(gpu) < seconds(cpu)) return { backend: 'webgpu', timing: gpu };
    return cpu ? { backend: 'wasm', timing: cpu } : { backend: current, timing: estimate.timing };
  }
}
