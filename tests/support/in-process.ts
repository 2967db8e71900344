import { expose } from 'comlink';
import { Pool } from '../../src/experiment/pool';
import { oneAtATime } from '../../src/experiment/threads';
import { Trainer } from '../../src/experiment/trainer';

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
    expose(oneAtATime(new Watched()), port1);
    return { endpoint: port2, onCrash: (listener) => crashes.push(listener), terminate: () => port2.close() };
  };
  return { pool: new Pool(spawn, 'wasm', size), jobs, crashes };
}
