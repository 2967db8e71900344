import { existsSync } from 'node:fs';
import { access, appendFile, constants, mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../core/errors';
import { writeAtomically } from '../persistence/files';
import { WRITTEN, writtenLine } from '../persistence/written';

const LOCK = '.lock';
/** A killed command's lock is taken over after this long. */
const STALE_MS = 5000;
const WAITING = { retries: 3000, minTimeout: 20, maxTimeout: 200 };

async function lockfile(): Promise<typeof import('proper-lockfile')> {
  // Loading it makes the signal of a file that is too large end the process, where Node would give an error.
  if (process.listenerCount('SIGXFSZ') === 0) process.on('SIGXFSZ', () => undefined);
  return (await import('proper-lockfile')).default;
}

/** A folder in which the lab replaces only the files that it wrote, as it wrote them. */
export class OwnFiles {
  private readonly list: string;

  constructor(private readonly path: string) {
    this.list = join(path, WRITTEN);
  }

  /** Keeps other commands out while `work` reads and writes. */
  async locked<Result>(work: () => Promise<Result>): Promise<Result> {
    const options = { lockfilePath: join(this.path, LOCK), stale: STALE_MS, onCompromised: () => undefined };
    const { lock } = await lockfile();
    // A folder that cannot be written to is refused before the wait for its lock.
    const release = await mkdir(this.path, { recursive: true })
      .then(() => access(this.path, constants.W_OK))
      .then(() => lock(this.path, { ...options, retries: WAITING }))
      .catch((error: unknown) => {
        throw new InputError(`--out ${this.path} cannot be written to: ${messageOf(error)}.`);
      });
    return work().finally(() => release().catch(() => undefined));
  }

  get hasList(): boolean {
    return existsSync(this.list);
  }

  /** Starts the list, with those of these files that are there. Format 1 kept none. */
  async adopt(names: string[]): Promise<void> {
    if (!this.hasList) await writeAtomically(this.list, (await this.linesOf(names)).map(({ line }) => line).join(''));
  }

  async check(names: string[]): Promise<void> {
    const present = await this.linesOf(names);
    const written = present.length > 0 && this.hasList ? await readFile(this.list, 'utf8') : '';
    const stray = present.find(({ line }) => !written.includes(line));
    if (stray)
      throw new InputError(
        `${join(this.path, stray.name)} is not as the lab wrote it, so it will not be replaced. Move it away, or choose another --out.`,
      );
  }

  /** The list is written first, so that a command killed halfway still recognises its files. */
  async write(files: Record<string, string | Uint8Array>): Promise<void> {
    await this.check(Object.keys(files));
    const entries = Object.entries(files);
    const lines = entries.map(([name, contents]) => writtenLine(name, contents));
    await appendFile(this.list, lines.join(''), { flush: true });
    for (const [name, contents] of entries) await writeAtomically(join(this.path, name), contents);
  }

  /** Removes those of these files that are as the lab wrote them. */
  async remove(names: string[]): Promise<void> {
    const written = await readFile(this.list, 'utf8');
    for (const { name, line } of await this.linesOf(names.filter((each) => written.includes(`  ${each}\n`))))
      if (written.includes(line)) await rm(join(this.path, name));
  }

  private async linesOf(names: string[]): Promise<{ name: string; line: string }[]> {
    const lines = [];
    for (const name of names.filter((each) => existsSync(join(this.path, each))))
      lines.push({ name, line: writtenLine(name, await readFile(join(this.path, name))) });
    return lines;
  }
}
