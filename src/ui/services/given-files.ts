import type { GivenFile } from '../../io/sources';

async function filesUnder(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const files: GivenFile[] = [];
  // A folder is listed a hundred entries at a time.
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const child of entries) if (!child.name.startsWith('.')) files.push(...(await filesUnder(child)));
  }
  return files;
}

export function pickedFiles(files: Iterable<File>): GivenFile[] {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, blob: file }));
}

/** Call it within the drop event: the browser takes the items away afterwards. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<GivenFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFiles(files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

const EXPERIMENT_KEY =
  /^\W*?\{\s*"(format|version|lab|fisherEstimator|preset|study|strategies|seeds|settings)"\s*:|^\W*?\{\s*("data"\s*:\s*\{\s*"(name|checksum)"|\})/;
const PLUGINS_KEY = /"code"\s*:\s*\[/;
const HOLDS_RECORDS = /\[\s*[[{]/;

/** A JSON file may be a lesson or an assignment, an experiment or a table of events. Its first keys tell which. */
export async function kindOfJson(files: GivenFile[]): Promise<'lesson' | 'experiment' | undefined> {
  if (files.length !== 1 || !/\.json$/i.test(files[0].path)) return undefined;
  // Without its zeros, UTF-16 reads well enough.
  const [head] = (await files[0].blob.slice(0, 4000).text()).replaceAll('\0', '').split(PLUGINS_KEY);
  if (/"(steps|questions)"\s*:\s*\[\s*\{/.test(head) && /"title"\s*:/.test(head)) return 'lesson';
  return EXPERIMENT_KEY.test(head) && !HOLDS_RECORDS.test(head) ? 'experiment' : undefined;
}
