import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as cbor from 'cborg/extended';
import { InputError } from '../core/errors';
import { PACKED_ENDING } from '../datasets/packed';
import type { Experiment } from '../experiment/experiment';
import {
  EXPERIMENT_FILE,
  experimentToJson,
  ownOrigin,
  readExperimentFile,
  type ExperimentFile,
  type Origin,
} from '../experiment/experiment-file';
import { versionOf } from '../experiment/plugins/plugin';
import { expand } from '../experiment/runs';
import { portableSettings } from '../experiment/settings';
import { fileStore, removeDrafts, writeAtomically } from '../persistence/files';
import type { RunStore } from '../persistence/run-store';
import { STATE, stateFiles } from '../persistence/state-files';
import { resultFiles } from '../results/csv';
import { emptyRecord, type RunRecord } from '../results/record';
import { blobOf } from './given-files';
import { OwnFiles } from './own-files';

export const EXPORTS = ['splits', 'ranks', 'embeddings', 'model'];
/** An updated dataset is kept with its results, since the files of its updates may be written over. */
export const DATA_FILE = `data${PACKED_ENDING}`;
const TABLES = ['scores.csv', 'summary.csv', 'curves.csv', 'tasks.csv', 'downstream.csv', 'study.csv', 'study.svg'];

/** What a folder's experiment.json says that it holds. */
interface FolderContents {
  experiment: Experiment;
  origin: Origin;
}

export async function contentsAt(folder: string): Promise<(FolderContents & ExperimentFile) | undefined> {
  const file = join(folder, EXPERIMENT_FILE);
  if (!existsSync(file)) return undefined;
  const { origin, ...rest } = await readExperimentFile(file, await blobOf(file));
  if (origin) return { ...rest, origin };
  throw new InputError(`${file} was not written by the lab, so ${folder} is not a folder of results. Choose another.`);
}

/** The first way in which two folders' experiments differ, in words. */
export function firstDifference(earlier: FolderContents, later: FolderContents): string | undefined {
  const [there, here] = [earlier.experiment, later.experiment];
  if (earlier.origin.version !== later.origin.version)
    return `the lab's version is ${earlier.origin.version} there and ${later.origin.version} here`;
  if (there.lab !== here.lab) return `it is of the ${there.lab} lab`;
  if (there.data?.checksum !== here.data?.checksum) return 'the data differs';
  const [before, now] = [there, here].map((each): Record<string, unknown[]> => {
    const { study = 'none', strategies, seeds, plugins = [] } = each;
    const code = plugins.map((plugin) => `${plugin.name} (${versionOf(plugin)})`).sort();
    return {
      study: [study],
      strategies,
      seeds,
      "the plug-ins' code": code.length > 0 ? code : ['none'],
      ...portableSettings(each),
    };
  });
  const key = Object.keys(now).find((name) => now[name].join() !== before[name].join());
  if (key) return `${key} is ${before[key].join()} there and ${now[key].join()} here`;
  return earlier.origin.simulated === later.origin.simulated ? undefined : "the simulated data's checksum differs";
}

/** What `--out` names: an experiment, its CSVs, and in `state/` each run's record or checkpoint. */
export class ResultsFolder implements FolderContents {
  /** By run id. */
  readonly runs: RunStore;
  private readonly files: OwnFiles;

  constructor(
    readonly path: string,
    readonly experiment: Experiment,
    readonly origin = ownOrigin(experiment),
  ) {
    const state = join(path, STATE);
    const place = { store: fileStore(state, cbor), nameOf: (entry: string) => join(state, entry) };
    this.runs = stateFiles(place, experiment, origin.version);
    this.files = new OwnFiles(path);
  }

  /** Refuses a folder that holds another experiment, or a user's file that this one would replace. */
  async check(): Promise<void> {
    const { path } = this;
    if (existsSync(path) && !statSync(path).isDirectory())
      throw new InputError(`--out ${path} is a file, not a folder.`);
    const earlier = await contentsAt(path);
    const difference = earlier && firstDifference(earlier, this);
    if (difference)
      throw new InputError(
        `${join(path, EXPERIMENT_FILE)} is of another experiment: ${difference}. Choose another --out.`,
      );
    const stray = !earlier && [...TABLES, ...EXPORTS, STATE, DATA_FILE].find((name) => existsSync(join(path, name)));
    // Another command may have initialised the folder just now.
    if (stray && existsSync(join(path, EXPERIMENT_FILE))) return this.check();
    if (stray) throw new InputError(`${path} holds ${stray} but no ${EXPERIMENT_FILE}. Choose another --out.`);
    if (!(await this.isFormat1())) await this.files.check(TABLES);
  }

  /** Writes experiment.json. Of two commands that start together with different experiments, the second is refused. */
  initialise(): Promise<void> {
    return this.files.locked(async () => {
      await this.check();
      const file = join(this.path, EXPERIMENT_FILE);
      if (!existsSync(file)) await writeAtomically(file, experimentToJson(this.experiment, this.origin));
      await this.files.adopt((await this.isFormat1()) ? [...TABLES, ...this.exported()] : []);
      for (const name of ['.', STATE]) await removeDrafts(join(this.path, name));
    });
  }

  /** The files of --export that are here. */
  exported(): string[] {
    return EXPORTS.filter((kind) => existsSync(join(this.path, kind))).flatMap((kind) =>
      readdirSync(join(this.path, kind)).flatMap((name) => (/\.(csv|safetensors)$/.test(name) ? join(kind, name) : [])),
    );
  }

  /** Refuses an export that is no longer as the lab wrote it. */
  async checkExports(names: string[]): Promise<void> {
    if (this.files.hasList) await this.files.check(names);
  }

  write(files: Record<string, string | Uint8Array>): Promise<void> {
    return this.files.locked(() => this.files.write(files));
  }

  /** Writes the CSVs of whatever has finished, in any shard that shares the folder. Returns a record for each run. */
  writeResults(): Promise<RunRecord[]> {
    return this.files.locked(async () => {
      await this.check();
      const records: RunRecord[] = [];
      for (const spec of expand(this.experiment))
        records.push({ ...((await this.runs.finished(spec.id)) ?? emptyRecord(spec)), spec });
      const tables = Object.entries(resultFiles(this.experiment, records)).filter(([name]) => name !== EXPERIMENT_FILE);
      await this.files.write(Object.fromEntries(tables));
      return records;
    });
  }

  /** A folder of format 1 has runs, and no list of what the lab wrote. */
  private async isFormat1(): Promise<boolean> {
    return !this.files.hasList && (await this.runs.keys()).size > 0;
  }
}

/** A folder that must hold results already. */
export async function openFolder(path: string): Promise<ResultsFolder> {
  if (!existsSync(path)) throw new InputError(`${path} cannot be read: there is no such folder.`);
  if (!statSync(path).isDirectory()) throw new InputError(`${path} is a file, not a folder of results.`);
  const contents = await contentsAt(path);
  if (!contents) throw new InputError(`${path} has no ${EXPERIMENT_FILE}, so it is not a folder of results.`);
  return new ResultsFolder(path, contents.experiment, contents.origin);
}
