import { create } from 'zustand';
import type { Backend } from '../../compute/backend';
import { BackendSelector, timerWith } from '../../runtime/backend-selector';
import type { CostEstimate } from '../../runtime/trainer';
import { TrainingPool } from '../../runtime/training-pool';
import { showWarning } from './messages';
import { spawnSandbox } from './sandbox';
import { spawnTrainer } from './threads';

const MOST_WORKERS = 6;
/** The browser and the system need the rest. */
const SHARE_OF_MEMORY = 0.6;
const MODEST_GB = 4;

const cores = navigator.hardwareConcurrency || 2;
// Only Chromium reports memory, roughly and over HTTPS. Any other browser may be on a tablet.
const { deviceMemory = MODEST_GB } = navigator as { deviceMemory?: number };

/** With `isAutomatic`, the lab chooses the backend, until the person does or the GPU fails. */
export const useBackend = create(() => ({ backend: 'wasm' as Backend, isAutomatic: false }));

export const chooseBackend = (backend: Backend): void => useBackend.setState({ backend, isAutomatic: false });

export const timeOn = timerWith(spawnTrainer);
const selector = new BackendSelector(timeOn);

const size = Math.min(MOST_WORKERS, cores <= 2 ? cores : cores - 1);

/** The workers that every page trains with. */
export const pool: TrainingPool = new TrainingPool(spawnTrainer, 'wasm', size, {
  memory: SHARE_OF_MEMORY * deviceMemory * 2 ** 30,
  spawnSandbox,
  onRecovery(text, now) {
    showWarning(text);
    if (now !== useBackend.getState().backend) chooseBackend(now);
  },
  async onEstimate(estimate, spec, dataset): Promise<CostEstimate> {
    // Work that is under way stays where it is.
    const mayChange = (): boolean => useBackend.getState().isAutomatic && !pool.isBusy;
    const winner = mayChange() && (await selector.fastest(pool.backend, estimate, spec, dataset));
    if (!winner || !mayChange()) return estimate;
    useBackend.setState({ backend: winner.backend });
    return { ...estimate, timing: winner.timing };
  },
});
useBackend.subscribe(({ backend }) => pool.use(backend));
