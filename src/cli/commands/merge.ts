import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../../core/errors';
import { EXPERIMENT_FILE } from '../../experiment/experiment-file';
import { expand } from '../../experiment/runs';
import { printResults } from '../report';
import { contentsAt, firstDifference, ResultsFolder } from '../results-folder';

async function shardsAt(paths: string[]): Promise<ResultsFolder[]> {
  const shards: ResultsFolder[] = [];
  for (const path of paths) {
    const contents = await contentsAt(path);
    if (!contents) throw new InputError(`${path} has no ${EXPERIMENT_FILE}, so it is not a folder of results.`);
    const difference = firstDifference(contents, shards[0] ?? contents);
    const [file, first] = [path, paths[0]].map((folder) => join(folder, EXPERIMENT_FILE));
    if (difference) throw new InputError(`${file} is of another experiment than ${first}: ${difference}.`);
    shards.push(new ResultsFolder(path, contents.experiment, contents.origin));
  }
  return shards;
}

export async function merge(paths: string[], { out }: { out: string }): Promise<void> {
  const shards = await shardsAt(paths);
  const [{ experiment, origin }] = shards;
  const target = new ResultsFolder(out, experiment, origin);
  await target.check();

  const shardOf = new Map<string, ResultsFolder>();
  const ids = expand(experiment).map(({ id }) => id);
  for (const id of ids)
    for (const shard of shards)
      if (!shardOf.has(id) && (await shard.runs.stateOf(id)) === 'finished') shardOf.set(id, shard);
  const missing = ids.filter((id) => !shardOf.has(id));
  if (missing.length > 0)
    throw new InputError(
      ['Nothing was merged, because these runs are missing or unfinished:', ...missing].join('\n  '),
    );
  const others = shards.filter(({ path }) => resolve(path) !== resolve(out));
  for (const shard of others) await shard.checkExports(shard.exported());

  await target.initialise();
  for (const [id, { runs }] of shardOf) await runs.copy(id, target.runs);
  for (const shard of others)
    for (const name of shard.exported()) await target.write({ [name]: await readFile(join(shard.path, name)) });
  printResults(target, await target.writeResults());
}
