import { expose } from 'comlink';
import { loadWithLibrary } from '../../src/library/loader';
import { oneAtATime } from '../../src/runtime/threads';
import { Trainer } from '../../src/runtime/trainer';
import { TrainingPool } from '../../src/runtime/training-pool';

/** A pool of real trainers behind real message channels, but on this thread. It records the jobs that they begin. */
export function inProcessPool(size) {
  const jobs = [];
  const crashes = [];
  class Watched extends Trainer {
    begin(job) {
      jobs.push(job);
      return super.begin(job);
    }
  }
  const spawn = () => {
    const { port1, port2 } = new MessageChannel();
    expose(oneAtATime(new Watched(undefined, undefined, loadWithLibrary)), port1);
    return { endpoint: port2, onCrash: (listener) => crashes.push(listener), terminate: () => port2.close() };
  };
  return { pool: new TrainingPool(spawn, 'wasm', size), jobs, crashes, spawn };
}
