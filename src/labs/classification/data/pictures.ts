// Pictures are held without their runs of zeros. That makes MNIST a quarter of the size, and every worker has a copy.
import { concatIds, startsOf } from '../../../core/arrays';

/** A pixel's channels lie side by side. */
export interface Shape {
  width: number;
  height: number;
  channels: number;
}

export interface Pictures {
  form: 'pictures';
  shape: Shape;
  /** For each run: how many zeros come before it, its length, and its bytes. */
  runs: Uint8Array;
  /** Picture i is `runs[starts[i] .. starts[i + 1])`. */
  starts: Uint32Array;
}

const LONGEST = 255;
const BRIGHTNESS = Float32Array.from({ length: 256 }, (_, byte) => byte / 255);

export const sizeOf = ({ width, height, channels }: Shape): number => width * height * channels;

/** Writes one picture's runs from `next` on, and returns where they end. Writes past the end of `runs` do nothing. */
function writeRuns(picture: Uint8Array, runs: Uint8Array, next: number): number {
  for (let i = 0; i < picture.length;) {
    const [head, first] = [next, i];
    while (picture[i] === 0 && i - first < LONGEST) i++;
    runs[head] = i - first;
    for (next += 2; picture[i] > 0 && next - head - 2 < LONGEST;) runs[next++] = picture[i++];
    runs[head + 1] = next - head - 2;
  }
  return next;
}

export function packPictures(shape: Shape, pictures: Uint8Array[]): Pictures {
  const [starts, nowhere] = [new Uint32Array(pictures.length + 1), new Uint8Array()];
  pictures.forEach((picture, i) => (starts[i + 1] = writeRuns(picture, nowhere, starts[i])));
  const runs = new Uint8Array(starts[pictures.length]);
  pictures.forEach((picture, i) => writeRuns(picture, runs, starts[i]));
  return { form: 'pictures', shape, runs, starts };
}

/** Writes a picture's values, from 0 to 1, into an array of zeros. */
export function unpackPicture({ runs, starts }: Pictures, index: number, into: Float32Array): void {
  for (let next = starts[index], place = 0; next < starts[index + 1];) {
    place += runs[next];
    const end = next + 2 + runs[next + 1];
    for (next += 2; next < end;) into[place++] = BRIGHTNESS[runs[next++]];
  }
}

export const pictureAt = ({ runs, starts, ...rest }: Pictures, index: number): Pictures => ({
  ...rest,
  runs: runs.subarray(starts[index], starts[index + 1]),
  starts: Uint32Array.of(0, starts[index + 1] - starts[index]),
});

export function joinedPictures(all: Pictures[]): Pictures {
  const offsets = startsOf(all.map(({ runs }) => runs.length));
  const runs = new Uint8Array(offsets[all.length]);
  all.forEach((each, i) => runs.set(each.runs, offsets[i]));
  const ends = all.map(({ starts }, i) => starts.subarray(1).map((end) => offsets[i] + end));
  return { ...all[0], runs, starts: concatIds([Uint32Array.of(0), ...ends]) };
}
