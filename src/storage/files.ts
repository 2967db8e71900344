import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { threadId } from 'node:worker_threads';
import { InputError } from '../core/errors';
import type { Store } from '../core/store';

const UNFINISHED = '.partial';

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** Whoever reads the file finds its old contents or its new ones, even if this process is killed. */
export async function writeAtomically(path: string, contents: string | Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.${threadId}${UNFINISHED}`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, contents);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** A file for each key, in the structured-clone format that IndexedDB uses too. */
export function fileStore(folder: string): Store {
  return {
    async get<Value>(key: string) {
      const path = join(folder, key);
      const bytes = await readFile(path).catch(unlessMissing);
      try {
        return bytes && (deserialize(bytes) as Value);
      } catch {
        throw new InputError(`${path} is damaged. Delete it, and that run will be trained again.`);
      }
    },
    keys: async () => ((await readdir(folder).catch(unlessMissing)) ?? []).filter((name) => !name.endsWith(UNFINISHED)),
    async put(entries) {
      for (const [key, value] of Object.entries(entries)) await writeAtomically(join(folder, key), serialize(value));
    },
    async delete(...keys) {
      for (const key of keys) await rm(join(folder, key), { force: true });
    },
  };
}
