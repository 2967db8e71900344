import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as cbor from 'cborg/extended';
import { InputError, messageOf } from '../core/errors';
import type { Experiment } from '../experiment/experiment';
import { EXPERIMENT_FILE, experimentToJson, readExperimentFile } from '../experiment/experiment-file';
import { RunShelf } from '../experiment/keeping/run-shelf';
import { fileStore, removeDrafts, writeAtomically } from '../storage/files';
import { blobOf } from './given-files';

const OUR_NAMES = [
  'scores.csv',
  'summary.csv',
  'curves.csv',
  'tasks.csv',
  'downstream.csv',
  'study.csv',
  'study.svg',
  'splits',
  'ranks',
  'embeddings',
  'state',
];

/** The first way in which two experiments differ, in words. */
export function firstDifference(there: Experiment, here: Experiment): string | undefined {
  if (there.lab !== here.lab) return `it is of the ${there.lab} lab`;
  if (there.data?.checksum !== here.data?.checksum) return 'the data differs';
  const [before, now] = [there, here].map(
    ({ study = 'none', strategies, seeds, settings }): Record<string, unknown[]> => ({
      study: [study],
      strategies,
      seeds,
      ...settings,
    }),
  );
  const key = Object.keys(now).find((name) => now[name].join() !== before[name].join());
  return key && `${key} is ${before[key].join()} there and ${now[key].join()} here`;
}

/** What `--out` names: an experiment, its CSVs, and in `state/` each run's record or checkpoint. */
export class ResultsFolder {
  /** By run id. */
  readonly runs: RunShelf;

  constructor(readonly path: string) {
    const state = join(path, 'state');
    this.runs = new RunShelf(fileStore(state, cbor), '', (entry) => join(state, entry));
  }

  async experiment(): Promise<Experiment | undefined> {
    const file = join(this.path, EXPERIMENT_FILE);
    return existsSync(file) ? (await readExperimentFile(file, await blobOf(file))).experiment : undefined;
  }

  /** Refuses a folder that holds anything that this experiment would overwrite. */
  async check(experiment: Experiment): Promise<void> {
    if (existsSync(this.path) && !statSync(this.path).isDirectory())
      throw new InputError(`--out ${this.path} is a file, not a folder.`);
    const earlier = await this.experiment();
    const difference = earlier && firstDifference(earlier, experiment);
    if (difference) throw new InputError(`${this.path} holds another experiment: ${difference}. Choose another --out.`);
    const stray = !earlier && OUR_NAMES.find((name) => existsSync(join(this.path, name)));
    if (stray) throw new InputError(`${this.path} holds ${stray} but no ${EXPERIMENT_FILE}. Choose another --out.`);
  }

  async claim(experiment: Experiment): Promise<void> {
    await writeAtomically(join(this.path, EXPERIMENT_FILE), experimentToJson(experiment)).catch((error: unknown) => {
      if ((error as Error).cause) throw error;
      throw new InputError(`--out ${this.path} cannot be written to: ${messageOf(error)}.`);
    });
    for (const name of ['.', 'state']) await removeDrafts(join(this.path, name));
  }

  async write(files: Record<string, string | Uint8Array>): Promise<void> {
    for (const [name, contents] of Object.entries(files)) await writeAtomically(join(this.path, name), contents);
  }
}
