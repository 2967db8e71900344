import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../core/errors';
import type { Experiment } from '../experiment/experiment';
import type { RunRecord } from '../experiment/record';
import { expand } from '../experiment/runs';
import { EXPORTS } from './query-exports';
import { publish } from './report';
import { firstDifference, ResultsFolder } from './results-folder';

async function commonExperiment(folders: ResultsFolder[]): Promise<Experiment> {
  let common: Experiment | undefined;
  for (const folder of folders) {
    const experiment = await folder.experiment();
    if (!experiment) throw new InputError(`${folder.path} has no experiment.json, so it is not a folder of results.`);
    const difference = firstDifference(experiment, (common ??= experiment));
    if (difference)
      throw new InputError(`${folder.path} holds another experiment than ${folders[0].path}: ${difference}.`);
  }
  return common as Experiment;
}

export async function merge(paths: string[], { out }: { out: string }): Promise<void> {
  const shards = paths.map((path) => new ResultsFolder(path));
  const experiment = await commonExperiment(shards);
  const target = new ResultsFolder(out);
  await target.check(experiment);

  const records: RunRecord[] = [];
  const missing: string[] = [];
  for (const spec of expand(experiment)) {
    const found = (await Promise.all(shards.map((shard) => shard.finished(spec)))).find(Boolean);
    if (found) records.push(found);
    else missing.push(spec.id);
  }
  if (missing.length > 0) {
    throw new InputError(
      `Nothing was merged, because these runs are missing or unfinished:\n${missing.map((id) => `  ${id}`).join('\n')}`,
    );
  }

  await target.claim(experiment);
  for (const record of records) await target.saveFinished(record);
  for (const { path } of shards.filter((shard) => resolve(shard.path) !== resolve(out))) {
    for (const name of EXPORTS)
      if (existsSync(join(path, name))) await cp(join(path, name), join(out, name), { recursive: true });
  }
  await publish(target, experiment, records);
}
