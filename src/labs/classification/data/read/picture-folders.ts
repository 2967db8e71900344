// Picture files, with a folder for each class.
import { groupBy, mean, range } from '../../../../core/arrays';
import { checksum } from '../../../../core/checksum';
import { InputError } from '../../../../core/errors';
import { count } from '../../../../core/text';
import { Skips } from '../../../../datasets/skips';
import { PACKED } from '../../../../io/archives';
import { isNamed, listed, TABLE } from '../../../../io/file-names';
import { Question, type ReadRequest } from '../../../../io/options';
import { bytesOf, withSizeLimit, type Source } from '../../../../io/sources';
import type { Labelled } from '../dataset';
import { packPictures, sizeOf, unpackPicture, type Pictures } from '../pictures';
import { assemble, type Example } from './assemble';
import { partNamed, type Found } from './found';

/** Those that the lab cannot decode are here too, so that they are named and not ignored. */
export const PICTURE = /\.(png|jpe?g|jfif|gif|bmp|tiff?|webp|avif|hei[cf])$/i;
const PART = /^(train|training|val|valid|validation|test|testing)$/i;
const SIDE = 28;
/** A folder of tables may have some figures beside them. */
const PICTURES_A_TABLE = 3;
/** JPEG leaves a grey picture's channels a little apart. */
const LEAST_COLOUR = 8;
/** The least brightness of the top row in drawings on white. */
const PAPER = 235;
const PICTURES_SAMPLED = 1000;

/** The folders that a picture is in, where an archive counts as one. */
const foldersOf = ({ label }: Source): string[] =>
  label
    .split('/')
    .slice(0, -1)
    .map((name) => name.replace(PACKED, ''));

/** The part may be named above the class or below it, as in test/cats and cats/test. */
const classPathOf = (source: Source): string[] => foldersOf(source).filter((name) => !PART.test(name));
const classOf = (source: Source): string => classPathOf(source).at(-1) ?? '';

/** Refuses pictures whose folders do not say which class each is of. */
function checkFolders(pictures: Source[], fewest: number): void {
  const folders = groupBy(pictures, (source) => classPathOf(source).join('/')).map(([first]) => first);
  const holders = new Set(
    folders.flatMap((source) => classPathOf(source).map((_, depth, all) => all.slice(0, depth).join('/'))),
  );
  const stray = pictures.filter(
    (source) => folders.length < fewest || !classOf(source) || holders.has(classPathOf(source).join('/')),
  );
  if (stray.length > 0)
    throw new InputError(
      `Pictures need a folder for each class, such as cats and dogs within one folder. These are in none: ${listed(stray.map(({ label }) => label))}.`,
    );
  const alike = groupBy(folders, classOf).find(({ length }) => length > 1);
  if (alike)
    throw new InputError(
      `It is not clear which folder names the class in ${listed(alike.map((source) => classPathOf(source).join('/')))}. Put the pictures directly in one folder for each class.`,
    );
}

/** Returns the function that makes a decoded picture like those of a dataset: grey if they are, and on black if they are. */
export function madeLike(pictures: Pictures): (rgb: Uint8Array) => Uint8Array {
  const { width, height, channels } = pictures.shape;
  if (width !== height)
    throw new InputError(`The model's pictures are ${width} × ${height}, and files are read only as squares.`);
  if (channels > 1) return (rgb) => rgb;
  const topRows = Array.from(range(Math.min(PICTURES_SAMPLED, pictures.starts.length - 1)), (row) => {
    const values = new Float32Array(sizeOf(pictures.shape));
    unpackPicture(pictures, row, values);
    return 255 * mean(values.subarray(0, width));
  });
  const areOnBlack = mean(topRows) < 255 - PAPER;
  return (rgb) => {
    const grey = rgb.filter((_, i) => i % 3 === 1);
    return areOnBlack && mean(grey.subarray(0, width)) > 255 / 2 ? grey.map((value) => 255 - value) : grey;
  };
}

export async function picturesFrom(
  sources: Source[],
  { options, onProgress }: ReadRequest,
  learned?: Labelled,
): Promise<Found | undefined> {
  const used = sources.filter((source) => isNamed(source, PICTURE));
  const tables = new Set(sources.filter((source) => source.sheet ?? isNamed(source, TABLE)).map(({ path }) => path));
  const classFolders = groupBy(used, (source) => foldersOf(source).join('/'));
  const areFigures = tables.size > 0 && (classFolders.length < 2 || used.length < PICTURES_A_TABLE * tables.size);
  if (used.length === 0 || areFigures) return undefined;

  checkFolders(used, learned ? 1 : 2);
  const like = learned?.inputs.form === 'pictures' ? learned.inputs : undefined;

  const { decodePicture } = await import('./decode-picture');
  const [skips, examples] = [new Skips(), [] as Example<Uint8Array>[]];
  async function decoded(bytes: Uint8Array, label: string): Promise<Uint8Array | void> {
    try {
      return await decodePicture(bytes, like?.shape.width ?? SIDE);
    } catch {
      if (options.skipBadRows) return skips.add('a picture that does not decode', label, 0);
      throw new Question(
        `${label} does not decode as a PNG or JPEG picture: it is damaged, too large, or of another kind. Save it again as one of those, or remove it.`,
        [{ label: 'Skip such pictures', options: { skipBadRows: true } }],
      );
    }
  }
  for (const source of withSizeLimit(used, onProgress)) {
    const input = await decoded(await bytesOf(source), source.label);
    const part = partNamed(
      foldersOf(source)
        .slice(-2)
        .filter((name) => PART.test(name))
        .join(),
    );
    if (input) examples.push({ input, key: checksum(input), label: classOf(source), part });
  }

  const [top, ...others] = new Set(used.map((source) => foldersOf(source)[0]));
  const name = others.length === 0 ? top : 'My pictures';
  const { inputs, notices, ...labelled } = assemble(examples, name, Boolean(learned));
  const found = { ...labelled, name, used, skipped: skips.total, skips: skips.list };
  if (like) return { ...found, notices, inputs: packPictures(like.shape, inputs.map(madeLike(like))) };
  const isGrey = inputs.every((rgb) => rgb.every((value, i) => Math.abs(value - rgb[i - (i % 3)]) < LEAST_COLOUR));
  const shape = { width: SIDE, height: SIDE, channels: isGrey ? 1 : 3 };
  const pictures = isGrey ? inputs.map((rgb) => rgb.filter((_, i) => i % 3 === 1)) : inputs;
  // A network learns far better when the background is 0, and a rotation brings in black.
  const isOnPaper = isGrey && mean(pictures.map((grey) => mean(grey.subarray(0, SIDE)))) > PAPER;
  const change = `${count(inputs.length, 'picture')} were scaled to ${SIDE} × ${SIDE}${isOnPaper ? ', and their white paper made black' : ''}.`;
  return {
    ...found,
    inputs: packPictures(shape, isOnPaper ? pictures.map((grey) => grey.map((value) => 255 - value)) : pictures),
    notices: [change, ...notices],
  };
}
