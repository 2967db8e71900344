// Opens the files and folders that are named on the command line.
import { openAsBlob } from 'node:fs';
import { access, constants, readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors';
import type { GivenFile } from '../io/sources';

const DEEPEST_FOLDER = 4;

const REASONS: Record<string, string> = { ENOENT: 'there is no such file or folder', EACCES: 'permission is denied' };

function unreadable(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw new InputError(`${path} cannot be read: ${REASONS[error.code ?? ''] ?? messageOf(error)}.`);
  };
}

export async function blobOf(path: string): Promise<Blob> {
  await access(path, constants.R_OK).catch(unreadable(path));
  if (!(await stat(path)).isFile()) throw new InputError(`${path} is not a file.`);
  return openAsBlob(path);
}

async function filesIn(folder: string, shownAs: string, depth: number): Promise<GivenFile[]> {
  const files: GivenFile[] = [];
  for (const name of await readdir(folder).catch(unreadable(folder))) {
    const [path, inner] = [join(folder, name), `${shownAs}/${name}`];
    // A broken link among the other files is no reason to stop.
    const entry = name.startsWith('.') ? undefined : await stat(path).catch(() => undefined);
    if (entry?.isFile()) files.push({ path: inner, blob: await openAsBlob(path) });
    else if (entry?.isDirectory() && depth < DEEPEST_FOLDER) files.push(...(await filesIn(path, inner, depth + 1)));
  }
  return files;
}

export async function filesAt(path: string): Promise<GivenFile[]> {
  const name = basename(resolve(path)).replace(/^\.+/, '');
  const isFolder = (await stat(path).catch(unreadable(path))).isDirectory();
  return isFolder ? filesIn(path, name, 1) : [{ path: name, blob: await blobOf(path) }];
}
