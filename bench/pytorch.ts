import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { realData } from '../scripts/product';
import type { RunSpec } from '../src/experiment/runs';

export interface Timing {
  msPerStep: number;
  seconds: number;
}

const python = process.env.PYTHON ?? 'python3';
const renet = process.env.FORGETTING_LAB_PEER ?? realData('../reference/renet.py') ?? '';
const beside = (script: string): string => (script === 'renet.py' ? renet : join(dirname(renet), script));

/** Why a PyTorch peer cannot be run, if it cannot. */
export function peerProblem(script = 'renet.py'): string | undefined {
  if (!existsSync(beside(script)))
    return `set FORGETTING_LAB_PEER to the PyTorch yardstick, renet.py, with ${script === 'renet.py' ? 'the others' : script} beside it`;
  return pythonProblem({ 'renet.py': 'torch, hdbscan', 'eventgru.py': 'torch, sklearn' }[script] ?? 'torch');
}

export function pythonProblem(needs: string): string | undefined {
  if (spawnSync(python, ['-c', `import ${needs}`]).status !== 0)
    return `${python} lacks one of ${needs}; install them, or set PYTHON`;
}

/** The last line that a peer prints, on one thread. */
export function runPeer(script: string, flags: string[]): { ms_per_step: number; seconds: number } {
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  const { stdout, stderr, status } = spawnSync(python, [script, ...flags], { encoding: 'utf8', env });
  if (status !== 0) throw new Error(`${script} failed:\n${stderr}`);
  return JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as { ms_per_step: number; seconds: number };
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
  const result = runPeer(renet, [folder, ...flags, '--threads', '1', '--strategies', strategy]);
  return { msPerStep: result.ms_per_step, seconds: result.seconds };
}

export function timeEventGru(folder: string, strategy: string): number {
  return runPeer(beside('eventgru.py'), [folder, '--orders', '2', '--strategies', strategy]).seconds;
}

export const timeForecaster = (folder: string): number => runPeer(beside('forecast.py'), [folder]).seconds;

export function timeClassifier(folder: string, strategy: string, steps: number): number {
  const flags = ['--strategies', strategy, '--steps', String(steps)];
  return runPeer(beside('classify.py'), [folder, ...flags]).seconds;
}
