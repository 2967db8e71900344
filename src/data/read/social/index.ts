import { InputError, isInputError } from '../../../core/errors';
import { checkLimit } from '../../../core/limits';
import { Collection } from '../../social/collection';
import { contentFilter } from '../../social/content-filter';
import type { SocialDataset } from '../../social/dataset';
import { ignoredNotice, isHidden, isZip } from '../layout';
import { linesOf } from '../lines';
import { folderOf, metered, plainSource, zipSources, type GivenFile, type Source } from '../sources';
import { corpora } from './corpora';
import { extras } from './extras';
import type { Format } from './format';
import { eventTable, glucoseTable, quoraTable } from './table';

/** A header says more than the look of the rows does, so the tables that have one are tried first. */
const FORMATS = [eventTable, glucoseTable, quoraTable, ...corpora, ...extras];
const HEAD_LINES = 30;
const PROSE = /(^|\/)(readme|licen[cs]e)[^/]*$|\.md$/i;

async function formatOf(source: Source): Promise<Format | undefined> {
  for await (const lines of linesOf(source)) {
    const head = lines.filter((line) => line.trim() !== '').slice(0, HEAD_LINES);
    if (head.length === 0) continue;
    let fault: Error | undefined;
    for (const format of FORMATS) {
      try {
        if (await format.fits(head, source)) return format;
      } catch (error) {
        // A stray quote spoils a file as a table, and it may still be of a format that has no quoting.
        fault ??= error as Error;
      }
    }
    if (fault) throw fault;
    break;
  }
  return undefined;
}

/** Gives undefined if no file holds social events, paraphrases or tests. What they hold is added to `earlier`. */
export async function readSocial(
  files: GivenFile[],
  onProgress: (share: number) => void,
  earlier?: SocialDataset,
): Promise<SocialDataset | undefined> {
  // A file that cannot be read may be none of ours, so it matters only if it was given by itself.
  const faults: Error[] = [];
  const passOver = (path: string) => (error: unknown) => {
    if (!isInputError(error)) throw error;
    if (!path.includes('/') || isZip({ path })) faults.push(error);
    return undefined;
  };
  const opened = files
    .filter((file) => !isHidden(file))
    .map(async (file) =>
      isZip(file) ? ((await zipSources(file).catch(passOver(file.path))) ?? []) : [plainSource(file)],
    );
  const sources = (await Promise.all(opened)).flat().filter((source) => !isHidden(source));
  const found = new Map<Source, Format>();
  for (const source of sources.filter(({ path }) => !PROSE.test(path))) {
    const format = await formatOf(source).catch(passOver(source.label));
    if (format) found.set(source, format);
  }
  if (found.size === 0) return undefined;
  if (faults.length > 0) throw faults[0];

  const into = new Collection(earlier);
  const used = new Set(found.keys());
  const formats = [...found.values()];
  for (const [i, source] of metered([...found.keys()], onProgress).entries()) {
    const beside = (name: string): Source => {
      const other = sources.find(({ path }) => path === folderOf(source.path) + name);
      if (!other) throw new InputError(`${source.label} needs ${name} beside it.`);
      used.add(other);
      return metered([other], () => undefined)[0];
    };
    await formats[i].read({ source, into, beside });
    checkLimit('events', into.events, source.label);
  }

  const ignored = sources.filter((source) => !used.has(source)).map(({ label }) => label);
  // Other files in a folder are no news, but one that was given by itself was meant to be read.
  const unknown = ignored
    .filter((label) => !label.includes('/'))
    .map((label) => `${label} was not read: its layout is not one that the lab knows.`);
  const dataset = into.toDataset(
    undefined,
    [...unknown, ...ignoredNotice(ignored.filter((label) => label.includes('/')))],
    contentFilter(),
  );
  if (dataset.domains.length > 0) return dataset;
  const labels = [...found.keys()].map(({ label }) => label).join(', ');
  throw new InputError(
    `There are no events with an intent or a reaction in ${labels}. Paraphrases and test sets are read together with such events.`,
  );
}
