// Models loaded from a folder. They are in the cache, where workers look, but cannot be downloaded again.
import { InputError } from '../../core/errors';
import type { Store } from '../../core/store';
import type { GivenFile } from '../../io/sources';
import { cacheStore } from '../../persistence/indexed-db';
import { fileKey, fingerprint, TOKENIZER_FILES, WEIGHT_FILES, type ModelFiles } from '../../pretrained/files';

const WANTED = [...TOKENIZER_FILES, ...Object.values(WEIGHT_FILES).flat(2)];
const NAMED = 'own-model/';

const keysOf = (name: string): string[] => [NAMED + name, ...['', ...WANTED].map((file) => fileKey(name, file))];

/** Copies a model's folder to where the workers look for models, and returns its name there. */
export async function saveModelFolder(given: GivenFile[]): Promise<string> {
  const [folder] = given[0].path.split('/');
  const files: ModelFiles = {};
  for (const { path, blob } of given.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const inner = path.slice(folder.length + 1);
    if (WANTED.includes(inner)) files[inner] = new Uint8Array(await blob.arrayBuffer());
  }
  const missing = TOKENIZER_FILES.find((file) => !files[file]);
  if (missing) throw new InputError(`The folder ${folder} has no ${missing}, so it is not a model's.`);

  // Results are keyed by the model's name, so another model in a folder of the same name gets a name of its own.
  const [store, print] = [cacheStore(), fingerprint(files)];
  const known = (await store.get<string>(fileKey(`./${folder}`, ''))) ?? print;
  const name = known === print ? `./${folder}` : `./${folder}-${print.slice(0, 6)}`;
  const entries = [...Object.entries(files), ['', print]].map(([file, value]) => [fileKey(name, file), value] as const);
  await store.put({ ...Object.fromEntries(entries), [NAMED + name]: true });
  return name;
}

/** Format 1 kept no list of them, so the names that experiments have `used` are looked for too. */
export async function ownModels(used: string[]): Promise<string[]> {
  const keys = await cacheStore().keys();
  const listed = keys.filter((key) => key.startsWith(NAMED)).map((key) => key.slice(NAMED.length));
  return [...new Set([...listed, ...used.filter((name) => keys.includes(fileKey(name, '')))])];
}

export const removeModel = (name: string): Promise<void> => cacheStore().delete(...keysOf(name));

/** The part of the cache that can be downloaded again, and so may be cleared. */
export function withoutOwnModels(used: () => Promise<string[]>): Store {
  const store = cacheStore();
  return {
    ...store,
    async keys() {
      const spared = new Set((await ownModels(await used())).flatMap(keysOf));
      return (await store.keys()).filter((key) => !spared.has(key));
    },
  };
}
