// A saved experiment is a zip of what the command writes to its folder, so either opens wherever the other does.
import * as cbor from 'cborg/extended';
import { sum } from '../core/arrays';
import { checksum } from '../core/checksum';
import { InputError } from '../core/errors';
import { checkLimit } from '../core/limits';
import { memoryStore, NODE_FORMAT, type Store } from '../core/store';
import { blobFrom } from '../core/streams';
import type { Experiment } from '../experiment/experiment';
import { EXPERIMENT_FILE, ownOrigin, readExperimentFile } from '../experiment/experiment-file';
import { expand } from '../experiment/runs';
import { zipEntries } from '../io/archives';
import {
  fileNameOf,
  folderOf,
  isVisible,
  plainSource,
  withSizeLimit,
  type GivenFile,
  type Source,
} from '../io/sources';
import { resultFiles } from '../results/csv';
import { emptyRecord, type RunRecord } from '../results/record';
import { keysOf, type Archive } from './archive';
import { entryFor, savedAs, type HistoryEntry, type RunHistory, type Saved } from './history';
import { RUN_PARTS } from './run-format';
import { STATE as STATE_FOLDER, stateFiles } from './state-files';
import { WRITTEN, writtenLine } from './written';

const STATE = `${STATE_FOLDER}/`;
/** With more than this of weights after each task, they are left out, and probes need the runs trained again. */
const MOST_SNAPSHOT_BYTES = 50e6;

/** One for each run, with an empty one where nothing is stored. */
export async function recordsOf({ experiment, keys }: Saved, archive: Archive): Promise<RunRecord[]> {
  const found = await archive.recall(Object.values(keys));
  return expand(experiment).map((spec) => ({ ...(found.get(keys[spec.id]) ?? emptyRecord(spec)), spec }));
}

export async function savedFiles(saved: Saved, archive: Archive): Promise<Record<string, string | Uint8Array>> {
  const { experiment, keys, origin = ownOrigin(experiment) } = saved;
  const store = memoryStore();
  const runs = stateFiles({ store, prefix: STATE }, experiment, origin.version);
  const snapshotsOf = await archive.snapshots.loader();
  let room = MOST_SNAPSHOT_BYTES;
  for (const [id, key] of Object.entries(keys)) {
    const snapshots = (await archive.runs.copy(key, runs, id)) && room > 0 ? await snapshotsOf(key) : [];
    room -= sum(snapshots.map(({ weights }) => weights.byteLength));
    if (snapshots.length > 0 && room >= 0) await runs.saveSnapshots(id, snapshots);
  }
  const tables = resultFiles(experiment, await recordsOf(saved, archive), origin);
  const written = Object.entries(tables).map(([name, text]) => writtenLine(name, text));
  const files: Record<string, string | Uint8Array> = { ...tables, [WRITTEN]: written.join('') };
  for (const name of await store.keys()) {
    files[name] = cbor.encode(await store.get(name));
    await store.delete(name);
  }
  return files;
}

const bytesOf = async (source: Source): Promise<Uint8Array> =>
  new Uint8Array(await (await blobFrom(source.open())).arrayBuffer());

async function decoded(source: Source): Promise<unknown> {
  const bytes = await bytesOf(source);
  if (bytes[0] === NODE_FORMAT)
    throw new InputError(
      `${source.label} is in a format that only the command reads. \`forgetting-lab merge FOLDER --out FOLDER\` converts it.`,
    );
  try {
    return cbor.decode(bytes) as unknown;
  } catch {
    throw new InputError(`${source.label} is damaged.`);
  }
}

/** The files of a zip or a folder that has an experiment.json at its top. */
export async function savedSources(files: GivenFile[]): Promise<Source[] | undefined> {
  const [first] = files;
  const isZip = files.length === 1 && /\.zip$/i.test(first.path);
  const all = isZip
    ? await zipEntries(plainSource(first), first.blob).catch(() => [])
    : files.map((file) => plainSource(file));
  const sources = all.filter(isVisible);
  const holds = (path: string): boolean => sources.some((source) => source.path.startsWith(path));
  const top = sources.find(
    ({ path }) =>
      fileNameOf(path) === EXPERIMENT_FILE &&
      sources.every((source) => source.path.startsWith(folderOf(path))) &&
      [STATE, 'scores.csv'].some((name) => holds(folderOf(path) + name)),
  );
  if (!top) return undefined;
  const state = sources.filter(({ path }) => path.startsWith(folderOf(top.path) + STATE));
  return [top, ...state.filter(({ path }) => RUN_PARTS.some((part) => path.endsWith(`.${part}`)))];
}

/** Every file is checked before any is stored. With no runs in it, there is no entry. */
export async function importSaved(
  [top, ...state]: Source[],
  archive: Archive,
  history: RunHistory,
): Promise<{ experiment: Experiment; entry?: HistoryEntry }> {
  checkLimit('experimentBytes', top.size, top.label);
  const file = await blobFrom(top.open());
  const { experiment, origin = ownOrigin(experiment) } = await readExperimentFile(top.label, file);
  const sums: string[] = [];
  for (const source of withSizeLimit(state)) sums.push(checksum(await bytesOf(source)));
  const saved = { ...savedAs(experiment, keysOf(expand(experiment), checksum(...sums.sort()))), origin };

  const sources = new Map(state.map((source) => [fileNameOf(source.path), source]));
  const get: Store['get'] = async <Value>(name: string) => {
    const source = sources.get(name);
    return source && ((await decoded(source)) as Value);
  };
  const place = { store: { ...memoryStore(), get }, nameOf: (name: string) => sources.get(name)?.label ?? name };
  const runs = stateFiles(place, experiment, origin.version);
  const states = new Map<string, string | undefined>();
  for (const id of Object.keys(saved.keys)) states.set(id, await runs.stateOf(id));
  const present = [...states.keys()].filter((id) => states.get(id));
  const importedRuns = present.filter((id) => states.get(id) === 'finished').length;
  if (present.length === 0) return { experiment };
  const snapshots = await Promise.all(present.map((id) => runs.snapshots(id)));
  for (const [place, id] of present.entries()) {
    await runs.copy(id, archive.runs, saved.keys[id]);
    for (const snapshot of snapshots[place]) await archive.snapshots.add(saved.keys[id], snapshot);
  }
  const entry = { ...entryFor(saved, await recordsOf(saved, archive), false), isImported: true, importedRuns };
  await history.put(entry);
  return { experiment, entry };
}
