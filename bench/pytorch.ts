import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { realData } from '../scripts/product';
import type { RunSpec } from '../src/experiment/runs';

export interface Timing {
  msPerStep: number;
  seconds: number;
}

const python = process.env.PYTHON ?? 'python3';
const script = process.env.FORGETTING_LAB_PEER ?? realData('../reference/renet.py') ?? '';

/** Why the PyTorch peer cannot be run, if it cannot. */
export function peerProblem(): string | undefined {
  if (!existsSync(script)) return 'set FORGETTING_LAB_PEER to the PyTorch yardstick, renet.py';
  if (spawnSync(python, ['-c', 'import torch, hdbscan']).status !== 0)
    return `${python} lacks torch or hdbscan; install them, or set PYTHON`;
}

const FLAGS = {
  topEntities: 'top',
  dim: 'dim',
  tasks: 'tasks',
  history: 'history',
  epochs: 'epochs',
  batch: 'batch',
  learningRate: 'lr',
  dropout: 'dropout',
  buffer: 'buffer',
  lambda: 'strength',
  alpha: 'alpha',
};

/** The same run in PyTorch, on one thread. */
export function timePeer(folder: string, { strategy, settings }: RunSpec): Timing {
  const flags = Object.entries(FLAGS).flatMap(([key, flag]) =>
    key in settings ? [`--${flag}`, String(settings[key])] : [],
  );
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  const { stdout, stderr, status } = spawnSync(
    python,
    [script, folder, ...flags, '--threads', '1', '--strategies', strategy],
    { encoding: 'utf8', env },
  );
  if (status !== 0) throw new Error(`The PyTorch peer failed:\n${stderr}`);
  const result = JSON.parse(stdout.trim().split('\n').at(-1)) as { ms_per_step: number; seconds: number };
  return { msPerStep: result.ms_per_step, seconds: result.seconds };
}
