// Timing one backend against the other: for the page's benchmark, and for its choice between them.
import type { Backend } from '../compute/backend';
import { ensure, sum } from '../core/arrays';
import type { Dataset } from '../data/dataset';
import { taskSeconds, type Pace } from './pace';
import { paceKey, type RunSpec } from './runs';
import { connect, type Thread } from './threads';
import type { Survey, Trainer } from './trainer';

export type Timer = (backend: Backend, spec: RunSpec, dataset?: Dataset) => Promise<Pace>;

/** A run that the CPU ends sooner than this is not worth starting a GPU for. */
const BRIEF_SECONDS = 5;

/** Times real steps and real scoring in a worker of its own. */
export function timerWith(spawn: () => Thread): Timer {
  return async (backend, spec, dataset) => {
    const { call: trainer, close } = connect<Trainer>(spawn());
    try {
      await trainer.start(backend);
      if (dataset) await trainer.load(dataset);
      return (await trainer.survey(spec)).pace;
    } finally {
      close();
    }
  };
}

/** Times each kind of run once on each backend. */
export class Race {
  private readonly paces = new Map<string, Promise<Pace | undefined>>();

  constructor(private readonly time: Timer) {}

  /** `survey` was made on the `current` backend. One that fails to be timed loses. */
  async winner(
    current: Backend,
    survey: Survey,
    spec: RunSpec,
    dataset?: Dataset,
  ): Promise<{ backend: Backend; pace: Pace }> {
    const paceOn = (backend: Backend): Promise<Pace | undefined> =>
      ensure(this.paces, backend + paceKey(spec), () =>
        backend === current ? Promise.resolve(survey.pace) : this.time(backend, spec, dataset).catch(() => undefined),
      );
    const seconds = (pace?: Pace): number => (pace ? sum(taskSeconds(spec, survey.sizes, pace)) : Infinity);
    const cpu = await paceOn('wasm');
    const gpu = seconds(cpu) < BRIEF_SECONDS ? undefined : await paceOn('webgpu');
    if (gpu && seconds(gpu) < seconds(cpu)) return { backend: 'webgpu', pace: gpu };
    return cpu ? { backend: 'wasm', pace: cpu } : { backend: current, pace: survey.pace };
  }
}
