// A class folder is the site, with the datasets, models and lessons that a teacher names.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { InputError, isInputError, messageOf, quoted } from '../../core/errors';
import { bytesInWords } from '../../core/text';
import { pack } from '../../datasets/packed';
import { catalogue } from '../../experiment/catalogue';
import type { DataReference } from '../../experiment/experiment';
import { experimentFrom } from '../../experiment/experiment-file';
import { lessonsViewAt, placeAt } from '../../experiment/links/address';
import { experimentIn, readLink } from '../../experiment/links/read-link';
import { writeAtomically } from '../../persistence/files';
import { fingerprint, loadFiles, TOKENIZER_FILES, WEIGHT_FILES, type ModelFiles } from '../../pretrained/files';
import { withoutKey } from '../../teaching/assignments/assignment';
import {
  CONTENTS_FILE,
  CONTENTS_FORMAT,
  NO_CONTENTS,
  type ClassContents,
  type ClassDataset,
} from '../../teaching/classroom/contents';
import { packedPath } from '../../teaching/classroom/packed-dataset';
import type { Listed } from '../../teaching/course/course';
import { positionAt } from '../../teaching/course/position';
import { optionsFrom, readData, type ReadingFlags } from '../data';
import { nodeHost } from '../node/host';
import { reporter } from '../progress';
import { isClassFolder, SITE } from '../site';
import { alignColumns } from '../table';
import { print, warn } from '../terminal';
import { assignmentAt, lessonsAt } from './materials';

export interface ClassFlags extends ReadingFlags {
  /** The paths of each dataset. */
  data: string[][];
  model?: string[];
  lesson?: string[];
  assignment?: string[];
  link?: string;
  out: string;
}

type Files = Map<string, Uint8Array>;

/** `serve` sends these from a gzipped copy. */
const GZIPPED = /^(assets|models)\/.*\.(js|css|wasm|json|onnx)$/;

function checkTarget(out: string): void {
  if (!existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw new InputError(`--out ${out} is a file, not a folder.`);
  if (realpathSync(out) === realpathSync(SITE)) throw new InputError(`--out ${out} is the lab's own site.`);
  const stray = readdirSync(out).find((name) => !name.startsWith('.'));
  if (stray && !isClassFolder(out))
    throw new InputError(`--out ${out} holds ${stray}, and is not a class folder. Choose an empty one.`);
}

/** Checks the link by reading it as the page will. */
function startOf(link: string, lessons: unknown[]): { start: string; needs: DataReference[] } {
  const [start] = /#\/.*/.exec(link) ?? [];
  try {
    if (!start) throw new InputError('Copy one from Share, and put it in quotes.');
    const place = placeAt(start);
    const experiments = place.given ? [experimentIn(place.given)] : [];
    if (place.page === 'Lab' || place.page === 'Studies') experiments.push(readLink(place).experiment);
    else if (place.page === 'Lessons' && place.path.length > 0) positionAt(place, lessons);
    else if (place.page === 'Lessons') lessonsViewAt(place);
    else if (place.pairs.length + place.path.length > 0)
      throw new InputError(`That page takes no ${quoted(place.path[0] ?? place.pairs[0][0])}.`);
    return { start, needs: experiments.flatMap(({ data }) => data ?? []) };
  } catch (error) {
    throw new InputError(`--link is not a link to the lab. ${messageOf(error)}`);
  }
}

/** The tokenizer, and every kind of weights that the model has. */
async function modelFiles(model: string): Promise<ModelFiles> {
  const [host, report] = [nodeHost(), reporter()];
  const load = async (wanted: (string | string[])[]): Promise<ModelFiles> => {
    const work = loadFiles(host, model, wanted);
    for (let step = await work.next(); ; step = await work.next()) {
      if (step.done) return step.value;
      if (typeof step.value === 'object') report(step.value);
    }
  };
  const files = await load(TOKENIZER_FILES);
  const unlessMissing = (error: unknown): ModelFiles => {
    if (isInputError(error) && error.message.includes(' has no ')) return {};
    throw error;
  };
  for (const wanted of Object.values(WEIGHT_FILES)) Object.assign(files, await load(wanted).catch(unlessMissing));
  if (Object.keys(files).length > TOKENIZER_FILES.length) return files;
  throw new InputError(
    `The model ${model} has no weights that the lab reads: ${Object.values(WEIGHT_FILES).flat(2).join(', ')}.`,
  );
}

/** Reads and checks everything before anything is written. Files are named by their contents, so no cache goes stale. */
async function gather(flags: ClassFlags): Promise<{ contents: ClassContents; files: Files }> {
  const files: Files = new Map();
  const lessons = (await Promise.all((flags.lesson ?? []).map(lessonsAt))).flat();
  const assignments = (await Promise.all((flags.assignment ?? []).map(assignmentAt))).map(withoutKey);
  const materials = [...lessons, ...assignments];
  const ids = materials.map((lesson) => (typeof lesson === 'string' ? lesson : lesson.id));
  const twice = ids.find((id, place) => ids.indexOf(id) < place);
  if (twice) throw new InputError(`Two of the lessons and assignments have the id ${twice}.`);
  const { start, needs = [] } = flags.link ? startOf(flags.link, materials) : {};

  const datasets = new Map<string, ClassDataset>();
  for (const paths of flags.data) {
    const { dataset } = await readData(paths, optionsFrom(flags));
    const { name, kind, checksum } = dataset;
    const packed = pack(dataset);
    const path = packedPath(packed);
    files.set(path, packed);
    datasets.set(checksum, { name, kind, checksum, catalogue: dataset.catalogue, path, bytes: packed.length });
  }
  const missing = needs.find(({ checksum }) => !datasets.has(checksum));
  if (missing)
    warn(`The link needs the dataset ${missing.name}, which no --data gives. Students will be asked for it.`);
  for (const lesson of materials.filter((each) => typeof each !== 'string')) {
    const { data } = experimentFrom({ data: lesson.data }).experiment;
    if (data && !datasets.has(data.checksum))
      warn(
        `${'questions' in lesson ? 'The assignment' : 'The lesson'} ${lesson.id} needs ${data.name}, which no --data gives. Students will be asked for its file.`,
      );
  }

  const models: ClassContents['models'] = {};
  for (const model of flags.model ?? []) {
    const own = await modelFiles(model);
    const base = basename(resolve(model));
    const name = existsSync(model) ? base.replace(/^\W+/, '').replace(/[^\w.-]/g, '-') : model;
    const folder = `models/${fingerprint(own).slice(0, 16)}`;
    models[name] = Object.fromEntries(Object.keys(own).map((file) => [file, `${folder}/${file}`]));
    for (const [file, bytes] of Object.entries(own)) files.set(models[name][file], bytes);
  }
  return {
    contents: { format: CONTENTS_FORMAT, datasets: [...datasets.values()], models, lessons, assignments, start },
    files,
  };
}

const pathsIn = ({ datasets, models }: ClassContents): string[] => [
  ...datasets.map(({ path }) => path),
  ...Object.values(models).flatMap((files) => Object.values(files)),
];

/** Keeps an earlier version's scripts for tabs that are still open, and removes data and models that are no longer listed. */
async function write(out: string, contents: ClassContents, own: Files): Promise<void> {
  const list = join(out, CONTENTS_FILE);
  const earlier = isClassFolder(out) ? (JSON.parse(await readFile(list, 'utf8')) as ClassContents) : undefined;
  // Write an empty list first, so that a half-written folder still counts as a class folder.
  if (!earlier) await writeAtomically(list, JSON.stringify(NO_CONTENTS));
  const site = readdirSync(SITE, { recursive: true, encoding: 'utf8' })
    .filter((path) => path !== CONTENTS_FILE && statSync(join(SITE, path)).isFile())
    .sort((a, b) => Number(dirname(a) === '.') - Number(dirname(b) === '.'));
  for (const path of [...own.keys(), ...site]) {
    const bytes = own.get(path) ?? (await readFile(join(SITE, path)));
    await writeAtomically(join(out, path), bytes);
    if (GZIPPED.test(path.replaceAll('\\', '/'))) await writeAtomically(join(out, `${path}.gz`), gzipSync(bytes));
  }
  // GitHub Pages would otherwise leave out files whose names begin with an underscore.
  await writeAtomically(join(out, '.nojekyll'), '');
  await writeAtomically(list, JSON.stringify(contents));
  const stale = pathsIn({ ...NO_CONTENTS, ...earlier }).filter(
    (path) => !own.has(path) && /^(data|models)\/(?!.*\.\.)/.test(path),
  );
  for (const path of stale.flatMap((path) => [path, `${path}.gz`])) await rm(join(out, path), { force: true });
}

export async function writeClassFolder(flags: ClassFlags): Promise<void> {
  checkTarget(flags.out);
  const { contents, files } = await gather(flags);
  warn(`Writing ${flags.out}…`);
  await write(flags.out, contents, files);

  const sizeOf = (paths: string[]): string =>
    bytesInWords(paths.reduce((bytes, path) => bytes + (files.get(path)?.length ?? 0), 0));
  const rows = [
    ...contents.datasets.map(({ name, path }) => ['dataset', name, sizeOf([path])]),
    ...Object.entries(contents.models).map(([name, own]) => ['model', name, sizeOf(Object.values(own))]),
    ['lessons', contents.lessons.length > 0 ? String(contents.lessons.length) : 'all that are built in', ''],
    ...(contents.assignments as Listed[]).map(({ id }) => ['assignment', id, 'without its answer key']),
  ];
  print(`${flags.out} is ready, with:\n${alignColumns(rows)}`);
  print(`Put it on any static host, or serve it to the room: forgetting-lab serve ${flags.out} --host`);
  for (const name of new Set(contents.datasets.flatMap((dataset) => dataset.catalogue ?? [])))
    warn(`Before you put ${name} on a public host, read its terms: ${catalogue()[name].terms}`);
}
