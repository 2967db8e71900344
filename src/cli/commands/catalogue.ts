import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, isInputError, messageOf, quoted } from '../../core/errors';
import { sizeInWords, type RemoteFile } from '../../datasets/catalogue-entry';
import { fetchFiles, matches } from '../../datasets/fetch';
import { catalogue, catalogueGroups, catalogueName, filesOf } from '../../experiment/catalogue';
import type { GivenFile } from '../../io/sources';
import { writeAtomically } from '../../persistence/files';
import { blobOf } from '../given-files';
import { nodeFetch } from '../node/fetch';
import { cacheFolder } from '../node/host';
import { stageReporter } from '../progress';
import { section } from '../table';
import { print, warn } from '../terminal';

const cachePath = ({ path }: RemoteFile): string => join(cacheFolder(), 'data', path);
const linkTo = (file: RemoteFile): string => `  ${file.url}\n    as ${cachePath(file)}`;

function mirror(): string | undefined {
  const address = process.env.FORGETTING_LAB_MIRROR?.replace(/\/+$/, '');
  if (!address || (/^https?:\/\//.test(address) && URL.canParse(address))) return address;
  throw new InputError(`FORGETTING_LAB_MIRROR must be an http or https address, not ${quoted(address)}.`);
}

/** Takes each file from the cache if its hash matches, and downloads the rest. */
export async function catalogueFiles(names: string[]): Promise<GivenFile[]> {
  const [kept, missing] = [[] as GivenFile[], [] as RemoteFile[]];
  for (const file of filesOf(names)) {
    const blob = existsSync(cachePath(file)) ? await blobOf(cachePath(file)) : undefined;
    if (blob && (await matches(file, blob))) kept.push({ path: file.path, blob });
    else {
      if (blob) warn(`${cachePath(file)} is not the file that was pinned, by its hash.`);
      missing.push(file);
    }
  }
  if (missing.length === 0) return kept;

  for (const { title, files, terms } of names.map((name) => catalogue()[name])) {
    const own = files.filter((file) => missing.includes(file));
    if (own.length > 0) warn(`Downloading ${title}, ${sizeInWords(own)}. Terms: ${terms}`);
  }
  const fetched = await fetchFiles(missing, stageReporter('Downloading'), mirror(), nodeFetch).catch(
    (error: unknown) => {
      if (!isInputError(error)) throw error;
      const byHand =
        'Nothing was kept. Download by hand and save each file as shown, or give your own copy (for run, with --data):';
      throw new InputError([error.message, byHand, ...missing.map(linkTo)].join('\n'));
    },
  );
  try {
    for (const [i, { blob }] of fetched.entries())
      await writeAtomically(cachePath(missing[i]), new Uint8Array(await blob.arrayBuffer()));
  } catch (error) {
    warn(`The download cannot be kept for next time: ${messageOf(error)}.`);
  }
  return [...kept, ...fetched];
}

function entryInWords(name: string): string {
  const { title, about, files, terms, labelledBy, citations, caution } = catalogue()[name];
  const rows = [
    ['size', sizeInWords(files)],
    ['terms', terms],
    ['labelled by', labelledBy],
    ...citations.map((citation) => ['cite', citation]),
    ...(caution ? [['caution', caution]] : []),
  ];
  return [section(`${name}: ${title}. ${about}`, rows), ...files.map(linkTo)].join('\n');
}

export function showCatalogue(typed: string[], { json }: { json?: boolean }): void {
  const all = catalogue();
  const names = (typed.length > 0 ? typed : Object.keys(all)).map((text) => {
    const name = catalogueName(text);
    if (name) return name;
    throw new InputError(`The catalogue has no ${quoted(text)}. Choose from ${Object.keys(all).join(', ')}.`);
  });
  if (json) return print(JSON.stringify(Object.fromEntries(names.map((name) => [name, all[name]])), null, 2));
  if (typed.length > 0) return print(names.map(entryInWords).join('\n\n'));
  const rowOf = (name: string): string[] => [
    name.padEnd(16),
    sizeInWords(all[name].files).padStart(10),
    all[name].about,
  ];
  for (const { title, entries } of catalogueGroups())
    print(`${section(`${title}:`, Object.keys(entries).map(rowOf))}\n`);
  print(
    'Give a name to --data or inspect. `forgetting-lab catalogue NAME` has its terms, citation, labellers and links.',
  );
}
