import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../core/errors';
import type { Experiment } from '../experiment/experiment';
import { experimentToJson, readExperimentFile } from '../experiment/experiment-file';
import type { Checkpoint, RankedQueries, RunRecord } from '../experiment/record';
import type { RunSpec } from '../experiment/runs';
import { fileStore, writeAtomically } from '../storage/files';
import type { Store } from '../core/store';
import { unwrap, type Versioned } from '../storage/versioned';
import { blobOf } from './given-files';

const FORMAT = 1;
const EXPERIMENT_FILE = 'experiment.json';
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
  'state',
];

/** A run after some of its tasks, with the ranks gathered so far if they were asked for. */
interface Unfinished {
  checkpoint: Checkpoint;
  ranks: RankedQueries[][];
}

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
  private readonly state: Store;

  constructor(readonly path: string) {
    this.state = fileStore(join(path, 'state'));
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
      throw new InputError(`--out ${this.path} cannot be written to: ${messageOf(error)}.`);
    });
  }

  finished({ id }: RunSpec): Promise<RunRecord | undefined> {
    return this.read(`${id}.record`);
  }

  unfinished({ id }: RunSpec): Promise<Unfinished | undefined> {
    return this.read(`${id}.checkpoint`);
  }

  saveUnfinished({ id }: RunSpec, value: Unfinished): Promise<void> {
    return this.state.put({ [`${id}.checkpoint`]: { format: FORMAT, value } });
  }

  async saveFinished(value: RunRecord): Promise<void> {
    await this.state.put({ [`${value.spec.id}.record`]: { format: FORMAT, value } });
    await this.state.delete(`${value.spec.id}.checkpoint`);
  }

  async write(files: Record<string, string>): Promise<void> {
    for (const [name, text] of Object.entries(files)) await writeAtomically(join(this.path, name), text);
  }

  private async read<Value>(key: string): Promise<Value | undefined> {
    return unwrap(await this.state.get<Versioned<Value>>(key), FORMAT, join(this.path, 'state', key));
  }
}
