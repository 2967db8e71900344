import type { GivenFile } from '../../data/read/sources';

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
