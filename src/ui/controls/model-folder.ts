import { InputError } from '../../core/errors';
import type { GivenFile } from '../../data/read/sources';
import { fileKey, fingerprint, TOKENIZER_FILES, WEIGHT_FILES, type ModelFiles } from '../../models/pretrained/files';
import { cacheStore } from '../../storage/indexed-db';

const WANTED = [...TOKENIZER_FILES, ...Object.values(WEIGHT_FILES).flat(2)];

/** Copies a model's folder to where the workers look for models, and gives the name that they will find it by. */
export async function keepModelFolder(given: GivenFile[]): Promise<string> {
  const [folder] = given[0].path.split('/');
  const files: ModelFiles = {};
  for (const { path, blob } of given.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const inner = path.slice(folder.length + 1);
    if (WANTED.includes(inner)) files[inner] = new Uint8Array(await blob.arrayBuffer());
  }
  const missing = TOKENIZER_FILES.find((file) => !files[file]);
  if (missing) throw new InputError(`The folder ${folder} has no ${missing}, so it is not a model's.`);

  // Results are remembered by the model's name, so another model in a folder of the same name gets a name of its own.
  const [store, print] = [cacheStore(), fingerprint(files)];
  const known = (await store.get<string>(fileKey(`./${folder}`, ''))) ?? print;
  const name = known === print ? `./${folder}` : `./${folder}-${print.slice(0, 6)}`;
  await store.put(
    Object.fromEntries([...Object.entries(files), ['', print]].map(([file, value]) => [fileKey(name, file), value])),
  );
  return name;
}
