// Atomic writes and a Store on disk, for the command.
import { randomBytes } from 'node:crypto';
import { mkdir, open, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import stubbornFs from 'stubborn-fs';
import { InputError } from '../core/errors';
import { NODE_FORMAT, type Store } from '../core/store';

const UNFINISHED = '.partial';
const DRAFT_LIFE_MS = 3_600_000;
/** Windows refuses to replace a file that is open elsewhere, and a virus scanner opens each new one for a moment. */
const RENAME_RETRIES = { timeout: 10_000, interval: 200 };
const IN_USE = ['EPERM', 'EBUSY', 'EACCES'];
const NO_ROOM: Record<string, string> = {
  ENOSPC: 'The disk is full',
  EDQUOT: 'The disk quota is used up',
  EFBIG: 'Files may not be this large here',
};

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

const namesIn = async (folder: string): Promise<string[]> => (await readdir(folder).catch(unlessMissing)) ?? [];

/** Whoever reads the file finds its old contents or its new ones, even if this process is killed or the power fails. */
export async function writeAtomically(path: string, contents: string | Uint8Array): Promise<void> {
  // Machines that share a folder may have the same process ids.
  const draft = join(dirname(path), randomBytes(8).toString('hex') + UNFINISHED);
  try {
    // Given a relative path in a folder that has been deleted, Node would try for ever.
    await mkdir(resolve(dirname(path)), { recursive: true });
    const file = await open(draft, 'wx');
    await file
      .writeFile(contents)
      .then(() => file.sync())
      .finally(() => file.close());
    await stubbornFs.retry.rename(RENAME_RETRIES)(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    const { code = '', syscall } = error as NodeJS.ErrnoException;
    if (syscall === 'rename' && IN_USE.includes(code))
      throw new Error(
        `${path} could not be replaced. If another program has it open, such as Excel, close that, and repeat the command.`,
        { cause: error },
      );
    const cause = NO_ROOM[code];
    if (!cause) throw error;
    throw new Error(
      `${cause}, so ${path} was not written. What was saved before is whole: make room, and repeat the command.`,
      { cause: error },
    );
  }
}

/** Removes the temporary files of killed processes. A recent one may belong to a running process. */
export async function removeDrafts(folder: string): Promise<void> {
  for (const name of await namesIn(folder)) {
    if (!/^[0-9a-f]{16}\.partial$/.test(name)) continue;
    const found = await stat(join(folder, name)).catch(unlessMissing);
    if (found && Date.now() - found.mtimeMs > DRAFT_LIFE_MS) await rm(join(folder, name), { force: true });
  }
}

export interface Codec {
  encode(value: unknown): Uint8Array;
  decode(bytes: Uint8Array): unknown;
}

/** A file for each key. Node's own format is the quickest, and is read whichever `codec` is written. */
export function fileStore(folder: string, codec: Codec = { encode: serialize, decode: deserialize }): Store {
  return {
    async get<Value>(key: string) {
      const path = join(folder, key);
      const bytes = await readFile(path).catch(unlessMissing);
      try {
        return bytes && ((bytes[0] === NODE_FORMAT ? deserialize(bytes) : codec.decode(bytes)) as Value);
      } catch {
        throw new InputError(`${path} is damaged. Delete it, and that run will be trained again.`);
      }
    },
    keys: async () => (await namesIn(folder)).filter((name) => !name.endsWith(UNFINISHED)),
    async put(entries) {
      for (const [key, value] of Object.entries(entries)) await writeAtomically(join(folder, key), codec.encode(value));
    },
    async delete(...keys) {
      for (const key of keys) await rm(join(folder, key), { force: true });
    },
  };
}
