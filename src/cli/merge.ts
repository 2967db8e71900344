import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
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

  const found: [RunRecord, ResultsFolder][] = [];
  const missing: string[] = [];
  for (const { id } of expand(experiment)) {
    const records = await Promise.all(shards.map(({ runs }) => runs.finished(id)));
    const place = records.findIndex(Boolean);
    if (place >= 0) found.push([records[place] as RunRecord, shards[place]]);
    else missing.push(id);
  }
  if (missing.length > 0) {
    throw new InputError(
      `Nothing was merged, because these runs are missing or unfinished:\n${missing.map((id) => `  ${id}`).join('\n')}`,
    );
  }

  await target.claim(experiment);
  for (const [{ spec }, { runs }] of found) await runs.copy(spec.id, target.runs);
  for (const { path } of shards.filter((shard) => resolve(shard.path) !== resolve(out))) {
    for (const kind of EXPORTS.filter((name) => existsSync(join(path, name)))) {
      for (const name of (await readdir(join(path, kind))).filter((file) => file.endsWith('.csv')))
        await target.write({ [join(kind, name)]: await readFile(join(path, kind, name)) });
    }
  }
  await publish(
    target,
    experiment,
    found.map(([record]) => record),
  );
}
