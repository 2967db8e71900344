import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alignColumns } from '../src/cli/table';
import { inScratch } from './command';
import { classroomRun, ENGINES, FULL_SIZE, graphAt, inNode } from './engines';
import { figure, takingTurns } from './median';
import { pythonProblem, runPeer } from './pytorch';

const ROUNDS = 3;

export async function clustersBenchmark(): Promise<void> {
  const { dataset } = (await graphAt('icews18')) ?? {};
  if (!dataset) return;
  const spec = classroomRun('cer', dataset, { ...FULL_SIZE, tasks: 10, buffer: 3000 });
  const { saved, points } = await inNode('learned', spec, dataset);
  const [width, noPeer] = [2 * FULL_SIZE.dim, pythonProblem('hdbscan')];
  const ours = await takingTurns(
    ROUNDS,
    ENGINES.map((engine) => () => engine('consolidation', spec, dataset, saved)),
  );
  // It takes minutes, so it has one turn.
  const peer = noPeer
    ? NaN
    : inScratch((folder) => {
        writeFileSync(join(folder, 'points'), points);
        return runPeer('bench/peers/time_hdbscan.py', [join(folder, 'points'), String(width)]).seconds;
      });
  console.log(`\nChoosing CER's events from ${points.length / width} of ICEWS18, after an epoch at d = 100`);
  console.log(
    alignColumns([
      ['', 'Node', 'Chromium', 'hdbscan'],
      ['seconds', ...[...ours, peer].map((time) => figure(time))],
      ['times faster', ...ours.map((time) => figure(peer / time)), ''],
    ]),
  );
  if (noPeer) console.log(`hdbscan is skipped: ${noPeer}.`);
}
