// IDX, the format of MNIST: two zero bytes, the type, the number of dimensions, their sizes, and then the values.
import { concatIds, groupBy, range } from '../../../../core/arrays';
import { InputError, isInputError } from '../../../../core/errors';
import { count } from '../../../../core/text';
import { isNamed, listed, nameAfter } from '../../../../io/file-names';
import type { ReadRequest } from '../../../../io/options';
import { bytesOf, fileNameOf, headOf, withSizeLimit, type Source } from '../../../../io/sources';
import type { Labelled } from '../dataset';
import { packPictures, sizeOf } from '../pictures';
import { checkClasses } from './assemble';
import { partNamed, type Found } from './found';

const NAME = /idx\d?[-._]ubyte|\.idx\d?$/i;
const UNSIGNED_BYTES = 8;
const FASHION = ['T-shirt', 'Trouser', 'Pullover', 'Dress', 'Coat', 'Sandal', 'Shirt', 'Sneaker', 'Bag', 'Ankle boot'];

interface Idx {
  source: Source;
  sizes: number[];
  values: Uint8Array;
}

async function isIdx(source: Source): Promise<boolean> {
  if (source.sheet) return false;
  if (isNamed(source, NAME)) return true;
  const head = await headOf(source).catch((error: unknown) =>
    isInputError(error) ? '' : Promise.reject(error as Error),
  );
  return ['\x01', '\x03', '\x04'].some((dimensions) => head.startsWith(`\0\0\x08${dimensions}`));
}

async function readIdx(source: Source): Promise<Idx> {
  const [bytes, { label }] = [await bytesOf(source), source];
  const [type, dimensions] = bytes.subarray(2);
  const start = 4 + 4 * (dimensions ?? 0);
  if (bytes[0] || bytes[1]) throw new InputError(`${label} is not an IDX file: it does not begin with two zero bytes.`);
  if (bytes.length < start) throw new InputError(`${label} is cut short within its header. Download it again.`);
  if (type !== UNSIGNED_BYTES || ![1, 3, 4].includes(dimensions))
    throw new InputError(
      `${label} holds neither pictures nor labels of unsigned bytes, which are all that the lab reads of IDX.`,
    );
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const sizes = Array.from({ length: dimensions }, (_, i) => header.getUint32(4 + 4 * i));
  const [wanted, values] = [sizes.reduce((a, b) => a * b), bytes.subarray(start)];
  if (values.length === wanted && wanted > 0) return { source, sizes, values };
  const fault = values.length < wanted ? 'is cut short' : wanted === 0 ? 'is empty' : 'is too long';
  throw new InputError(
    `${label} ${fault}: its header promises ${count(sizes[0], dimensions > 1 ? 'picture' : 'label')} in ${count(wanted, 'byte')}, and it has ${values.length.toLocaleString('en')}. Download it again.`,
  );
}

/** The pictures and the labels of the training part, or of the test part. */
function pairIn(files: Idx[]): { pictures: Idx; labels: Idx } {
  const [pictures, labels] = [true, false].map((wanted) => files.filter(({ sizes }) => sizes.length > 1 === wanted));
  const names = listed(files.map(({ source }) => source.label));
  if (pictures.length === 0 || labels.length === 0)
    throw new InputError(
      `${names} has no file of ${labels.length > 0 ? 'pictures' : 'labels'} beside it. Give them together.`,
    );
  if (files.length > 2)
    throw new InputError(
      `It is not clear which of ${names} go together. Give one pair for training, and one with test or t10k in its names.`,
    );
  const [held, labelled] = [pictures[0], labels[0]];
  if (held.sizes[0] === labelled.sizes[0]) return { pictures: held, labels: labelled };
  throw new InputError(
    `${held.source.label} has ${count(held.sizes[0], 'picture')}, but ${labelled.source.label} has ${count(labelled.sizes[0], 'label')}.`,
  );
}

/** A folder may hold a file both packed and unpacked. */
const withoutTwins = (sources: Source[]): Source[] => groupBy(sources, ({ path }) => path).map(([first]) => first);

export async function idxFrom(
  sources: Source[],
  { onProgress }: ReadRequest,
  learned?: Labelled,
): Promise<Found | undefined> {
  const used: Source[] = [];
  for (const source of sources) if (await isIdx(source)) used.push(source);
  if (used.length === 0) return undefined;
  const files: Idx[] = [];
  for (const source of withSizeLimit(withoutTwins(used), onProgress)) files.push(await readIdx(source));

  const pairs = [false, true]
    .map((isTest) => files.filter(({ source }) => (partNamed(fileNameOf(source.path)) === 'test') === isTest))
    .filter(({ length }) => length > 0)
    .map(pairIn);
  const [[, height, width, channels = 1], other] = pairs.map(({ pictures }) => pictures.sizes);
  if (other && String(other.slice(1)) !== String(pairs[0].pictures.sizes.slice(1)))
    throw new InputError(
      `The pictures of ${listed(pairs.map(({ pictures }) => pictures.source.label))} differ in size.`,
    );
  if (channels !== 1 && channels !== 3)
    throw new InputError(
      `The pictures of ${pairs[0].pictures.source.label} have ${channels} channels, and the lab reads 1 or 3.`,
    );
  const shape = { width, height, channels };
  const size = sizeOf(shape);
  const rows = pairs.flatMap(({ pictures: { sizes, values } }) =>
    Array.from(range(sizes[0]), (i) => values.subarray(i * size, (i + 1) * size)),
  );

  const given = concatIds(pairs.map(({ labels }) => new Uint32Array(labels.values)));
  const numbers = [...new Set(given)].sort((a, b) => a - b);
  const isFashion = used.some(({ label }) => /fashion/i.test(label)) && numbers.every((number) => number in FASHION);
  const labelled = {
    classes: numbers.map((number) => (isFashion ? FASHION[number] : String(number))),
    labels: Uint16Array.from(given, (number) => numbers.indexOf(number)),
    ...(other && { isTest: new Uint8Array(given.length).fill(1, given.length - other[0]) }),
  };
  checkClasses(labelled, listed(pairs.map(({ labels }) => labels.source.label)), Boolean(learned));
  const name = used[0].label.includes('/') ? nameAfter(used[0]) : 'My pictures';
  return { ...labelled, inputs: packPictures(shape, rows), name, used };
}
