// A folder of results, as trained models with their data.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors';
import type { TrainedExperiment } from '../library/trained';
import { recordedData } from './data';
import { DATA_FILE, openFolder } from './results-folder';

/** `paths` is where its data is now, if that has moved, and `flag` is what gives them. */
export async function openTrained(path: string, paths: string[] | undefined, flag: string): Promise<TrainedExperiment> {
  const { experiment, runs } = await openFolder(path);
  if ((await runs.keys('record')).size === 0)
    throw new InputError(`The training in ${path} has not finished. The command that began it carries on.`);
  const { data } = experiment;
  if (!data && paths) throw new InputError(`${path} was trained on simulated data, so it takes no ${flag}.`);
  const own = existsSync(join(path, DATA_FILE)) ? [join(path, DATA_FILE)] : undefined;
  const advice = `The model needs the data that it was trained on (${data?.name}). Give it with ${flag}.`;
  return { experiment, runs, dataset: data && (await recordedData(data, advice, paths ?? own)) };
}

export function checkIsOther(path: string, out: string): void {
  if (existsSync(path) && existsSync(out) && realpathSync(path) === realpathSync(out))
    throw new InputError('An update leaves the old model as it is, so it needs another folder. Choose another --out.');
}
