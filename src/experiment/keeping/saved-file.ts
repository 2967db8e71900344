// A saved experiment is a zip of what the command writes to its folder, so either opens wherever the other does.
import * as cbor from 'cborg/extended';
import { z } from 'zod';
import { checksum } from '../../core/checksum';
import { InputError, isInputError, messageOf } from '../../core/errors';
import { checkLimit, limitOf } from '../../core/limits';
import { memoryStore, NODE_FORMAT, type Store } from '../../core/store';
import { blobFrom } from '../../core/streams';
import { zipEntries } from '../../data/read/archives';
import {
  fileNameOf,
  folderOf,
  isVisible,
  metered,
  plainSource,
  type GivenFile,
  type Source,
} from '../../data/read/sources';
import { resultFiles } from '../csv';
import type { Experiment } from '../experiment';
import { EXPERIMENT_FILE, readExperimentFile } from '../experiment-file';
import { validated } from '../json-file';
import { emptyRecord, type RunRecord } from '../record';
import { expand } from '../runs';
import { keysOf, type Archive } from './archive';
import { entryFor, savedAs, type Logbook, type LogEntry, type Saved } from './logbook';
import { RUN_FORMAT, RunShelf } from './run-shelf';

const STATE = 'state/';

const [number, text] = [z.number(), z.string()];
const task = z.int().min(0).max(limitOf('tasks'));
const record = z.looseObject({
  status: z.enum(['running', 'parked', 'finished']),
  stage: text,
  ...{ tasksDone: task, share: number, steps: number, seconds: number, storedEvents: number },
  outline: z
    .object({
      taskNames: z.array(text).max(limitOf('tasks')),
      taskFacts: z.array(z.object({ domain: text, about: text })).optional(),
      notices: z.array(text),
      backend: text,
    })
    .optional(),
  cells: z.array(z.object({ afterTask: task, onTask: task, metric: text, value: number })),
  curve: z.array(z.object({ step: number, position: number, onTask: task, metric: text, value: number })),
  trials: z.array(z.object({ test: text, model: text, accuracy: number, cases: number })).optional(),
  snapshots: z.array(z.never()),
  failure: z.undefined().optional(),
});
const checkpoint = z.looseObject({
  saved: z.looseObject({ format: number, state: z.looseObject({}) }),
  seconds: number,
});
const PARTS: Record<string, z.ZodType> = {
  record: record.extend({ status: z.literal('finished') }),
  checkpoint: z.looseObject({ checkpoint: checkpoint.optional(), record: record.optional() }),
  weights: z.instanceof(Float32Array),
};

/** One for each run, with an empty one where nothing is stored. */
export async function recordsOf({ experiment, keys }: Saved, archive: Archive): Promise<RunRecord[]> {
  const found = await archive.recall(Object.values(keys));
  return expand(experiment).map((spec) => ({ ...(found.get(keys[spec.id]) ?? emptyRecord(spec)), spec }));
}

export async function savedFiles(saved: Saved, archive: Archive): Promise<Record<string, string | Uint8Array>> {
  const state = memoryStore();
  for (const [id, key] of Object.entries(saved.keys)) await archive.shelf.copy(key, new RunShelf(state, STATE), id);
  const files: Record<string, string | Uint8Array> = resultFiles(saved.experiment, await recordsOf(saved, archive));
  for (const name of await state.keys()) {
    files[name] = cbor.encode(await state.get(name));
    await state.delete(name);
  }
  return files;
}

async function decoded(source: Source): Promise<{ bytes: Uint8Array; stored: unknown }> {
  const bytes = new Uint8Array(await (await blobFrom(source.open())).arrayBuffer());
  if (bytes[0] === NODE_FORMAT)
    throw new InputError(
      `${source.label} is in a format that only the command reads. \`forgetting-lab merge FOLDER --out FOLDER\` converts it.`,
    );
  try {
    const value = PARTS[source.path.slice(source.path.lastIndexOf('.') + 1)];
    return {
      bytes,
      stored: validated(z.object({ format: z.literal(RUN_FORMAT), value }), cbor.decode(bytes), RUN_FORMAT),
    };
  } catch (error) {
    throw new InputError(
      `${source.label} cannot be read. ${isInputError(error) ? messageOf(error) : 'It is damaged.'}`,
    );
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
  return (
    top && [
      top,
      ...sources.filter(
        ({ path }) => path.startsWith(folderOf(top.path) + STATE) && /\.(record|checkpoint|weights)$/.test(path),
      ),
    ]
  );
}

/** Every file is checked before any is stored. With no runs in it, there is no entry. */
export async function importSaved(
  [top, ...state]: Source[],
  archive: Archive,
  logbook: Logbook,
): Promise<{ experiment: Experiment; entry?: LogEntry }> {
  checkLimit('experimentBytes', top.size, top.label);
  const { experiment } = await readExperimentFile(top.label, await blobFrom(top.open()));
  const sums: string[] = [];
  for (const source of metered(state)) sums.push(checksum((await decoded(source)).bytes));
  const saved = savedAs(experiment, keysOf(expand(experiment), checksum(...sums.sort())));

  const sources = new Map(state.map((source) => [fileNameOf(source.path), source]));
  const get: Store['get'] = async <Value>(name: string) => {
    const source = sources.get(name);
    return source && ((await decoded(source)).stored as Value);
  };
  const shelf = new RunShelf({ ...memoryStore(), get });
  let isAny = false;
  for (const [id, key] of Object.entries(saved.keys)) isAny = (await shelf.copy(id, archive.shelf, key)) || isAny;
  if (!isAny) return { experiment };
  const entry = { ...entryFor(saved, await recordsOf(saved, archive), false), isImported: true };
  await logbook.put(entry);
  return { experiment, entry };
}
