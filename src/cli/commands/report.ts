import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { InputError, quoted } from '../../core/errors';
import { expand } from '../../experiment/runs';
import { emptyRecord, type RunRecord } from '../../results/record';
import { FORMATS, partialNotice, reportFiles, type ReportOptions } from '../../results/report';
import { FIGURES } from '../../results/report/blocks';
import type { Folder } from '../../results/report/comparisons';
import { OwnFiles } from '../own-files';
import { openFolder } from '../results-folder';
import { warn } from '../terminal';

interface ReportFlags {
  format?: string;
  against?: string;
  out: string;
}

const isFormat = (name: string): name is ReportOptions['format'] => Object.hasOwn(FORMATS, name);

async function folderAt(path: string): Promise<Folder> {
  const { experiment, origin, runs } = await openFolder(path);
  const records: RunRecord[] = [];
  for (const spec of expand(experiment))
    records.push({ ...((await runs.finished(spec.id)) ?? emptyRecord(spec)), spec });
  return { path, experiment, version: origin.version, records };
}

/** The real path of a file, or of the nearest folder above it that exists. */
const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync(path) : nearestExisting(dirname(path));

function checkOut(out: string, folders: Folder[]): void {
  for (const target of [out, join(out, FIGURES)]) {
    const place = nearestExisting(resolve(target));
    if (!statSync(place).isDirectory()) throw new InputError(`${place} is a file, not a folder. Choose another --out.`);
    const holder = folders.find(({ path }) => join(place, sep).startsWith(join(realpathSync(path), sep)));
    if (holder)
      throw new InputError(`--out ${out} would write into ${holder.path}, a folder of results. Choose another.`);
  }
}

export async function report(paths: string[], { format = 'markdown', against, out }: ReportFlags): Promise<void> {
  if (!isFormat(format))
    throw new InputError(`There is no format ${quoted(format)}. Choose from ${Object.keys(FORMATS).join(', ')}.`);
  const folders: Folder[] = [];
  for (const path of new Set(paths)) folders.push(await folderAt(path));
  checkOut(out, folders);

  const files = await reportFiles(folders, { format, against });
  const targets = Object.keys(files).map((name) => join(out, name));
  const blocked = targets.find((path) => existsSync(path) && statSync(path).isDirectory());
  if (blocked) throw new InputError(`${blocked} is a folder. Move it away, or choose another --out.`);
  const own = new OwnFiles(out);
  await own.locked(() => own.write(files));
  for (const notice of folders.flatMap(partialNotice)) warn(notice);
  warn(`The report is ${targets[0]}.`);
}
