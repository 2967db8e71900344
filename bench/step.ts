import { alignColumns } from '../src/cli/table';
import type { RunSpec } from '../src/experiment/runs';
import { classroomRun, ENGINES, FULL_SIZE, graphAt } from './engines';
import { figure, takingTurns } from './median';
import { peerProblem, timePeer, type Timing } from './pytorch';

const ROUNDS = 3;
/** At full size, a spread of the epoch's 183 batches stands for all of them. */
const STRIDE = { pytorch: 4, stock: 60 };

const HEADINGS = ['', 'Node', 'Chromium', 'PyTorch', 'Node / PyTorch', 'Chromium / PyTorch'];

type Measure = () => number | Promise<number>;

const pytorch = (folder: string, spec: RunSpec, key: keyof Timing): Measure =>
  peerProblem() ? () => NaN : () => timePeer(folder, spec)[key];

async function race(rounds: number, races: Record<string, Measure[]>): Promise<void> {
  const table = [HEADINGS];
  for (const [name, measures] of Object.entries(races)) {
    const [node, chromium, peer] = await takingTurns(rounds, measures);
    table.push([
      name,
      ...[node, chromium, peer].map((time) => figure(time)),
      ...[node, chromium].map((time) => figure(time / peer, 2, '×')),
    ]);
  }
  console.log(`\nICEWS14 on one thread, medians of ${rounds}\n${alignColumns(table)}`);
  const noPeer = peerProblem();
  if (noPeer) console.log(`PyTorch is skipped: ${noPeer}.`);
}

/** It takes some minutes, so each is timed once. */
export async function largeRunBenchmark(): Promise<void> {
  const { folder, dataset } = (await graphAt('icews14')) ?? {};
  if (!folder || !dataset) return;
  const spec = classroomRun('dewc', dataset, { ...FULL_SIZE, epochs: 4 });
  const measures = [
    ...ENGINES.map((engine) => () => engine('wholeRun', spec, dataset)),
    pytorch(folder, spec, 'seconds'),
  ];
  await race(1, { 'a whole run of dewc at 7,128 entities, d = 100 (s)': measures });
}

export async function stepBenchmark(): Promise<void> {
  const { folder, dataset } = (await graphAt('icews14')) ?? {};
  if (!folder || !dataset) return;
  const [ft, full] = ['ft', 'full'].map((strategy) => classroomRun(strategy, dataset));
  const large = classroomRun('ft', dataset, { ...FULL_SIZE, tasks: 12 });

  await race(ROUNDS, {
    'a whole classroom run of full (s)': [
      ...ENGINES.map((engine) => () => engine('wholeRun', full, dataset)),
      pytorch(folder, full, 'seconds'),
    ],
    'a classroom step (ms)': [
      ...ENGINES.map((engine) => () => engine('step', ft, dataset, 1)),
      pytorch(folder, ft, 'msPerStep'),
    ],
    'a step at 7,128 entities, d = 100 (ms)': [
      ...ENGINES.map((engine) => () => engine('step', large, dataset, STRIDE.pytorch)),
      pytorch(folder, large, 'msPerStep'),
    ],
  });

  const rows = [['that step (ms)', 'the lab', 'stock tfjs', 'times faster']];
  for (const [i, engine] of ENGINES.entries()) {
    const [ours, stock] = await takingTurns(
      ROUNDS,
      (['step', 'stockStep'] as const).map((name) => () => engine(name, large, dataset, STRIDE.stock)),
    );
    rows.push([HEADINGS[i + 1], figure(ours), figure(stock), figure(stock / ours)]);
  }
  console.log(alignColumns(rows));
}
