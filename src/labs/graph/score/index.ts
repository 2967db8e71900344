// Scores another program's ranks, with the functions that score the lab's own.
import type { Dataset } from '../../../datasets/dataset';
import type { RunSpec } from '../../../experiment/runs';
import type { Source } from '../../../io/sources';
import type { Cell } from '../../../training/state';
import type { GraphDataset } from '../data/graph';
import type { Stream } from '../data/stream';
import { scorerOf } from '../models/scoring';
import { streamOf } from '../problem';
import { readRanks } from './ranks';
import { checkSplits } from './splits';

export async function scoreRanks(
  files: { ranks: Source; splits: Source },
  { settings, seed }: RunSpec,
  dataset?: Dataset,
): Promise<{ stream: Stream; cells: Cell[] }> {
  const stream = streamOf(dataset as GraphDataset | undefined, settings, seed);
  await checkSplits(files.splits, stream);
  const score = scorerOf(stream, settings);
  const cells = (await readRanks(files.ranks, stream, settings)).flatMap(({ ranks, ...place }) =>
    Object.entries(score(ranks, stream.tasks[place.onTask - 1].test)).map(([metric, value]) => ({
      ...place,
      metric,
      value,
    })),
  );
  return { stream, cells };
}
