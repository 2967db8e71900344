import type { Backend } from '../compute/backend';
import { Pool } from '../experiment/pool';
import { Race, timerWith } from '../experiment/race';
import type { Survey } from '../experiment/trainer';
import { tell } from './messages';
import { Signal } from './signal';
import { spawnTrainer } from './threads';

const MOST_WORKERS = 6;
/** The browser and the system need the rest. */
const SHARE_OF_MEMORY = 0.6;
const MODEST_GB = 4;

const cores = navigator.hardwareConcurrency || 2;
// Only Chromium tells, only roughly, and only over HTTPS. Any other may be a tablet.
const { deviceMemory = MODEST_GB } = navigator as { deviceMemory?: number };

export const backend = new Signal<Backend>('wasm');
/** The lab chooses the backend if there is a GPU, until the person does or the GPU gives out. */
export const isAutomatic = new Signal(false);

export function chooseBackend(chosen: Backend): void {
  isAutomatic.set(false);
  backend.set(chosen);
}

export const timeOn = timerWith(spawnTrainer);
const race = new Race(timeOn);

/** The workers that every page trains with. */
export const pool: Pool = new Pool(
  spawnTrainer,
  backend.get(),
  Math.min(MOST_WORKERS, cores <= 2 ? cores : cores - 1),
  {
    memory: SHARE_OF_MEMORY * deviceMemory * 2 ** 30,
    onRecovery(text, now) {
      tell({ tone: 'warning', text });
      if (now !== backend.get()) chooseBackend(now);
    },
    async reconsider(survey, spec, dataset): Promise<Survey> {
      // Work that is under way stays where it is.
      const mayChange = (): boolean => isAutomatic.get() && !pool.isBusy;
      const winner = mayChange() && (await race.winner(backend.get(), survey, spec, dataset));
      if (!winner || !mayChange()) return survey;
      backend.set(winner.backend);
      return { ...survey, pace: winner.pace };
    },
  },
);
backend.subscribe(() => pool.use(backend.get()));
