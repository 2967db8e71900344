// The page and the command use the same decoders, and not the browser's own, so that both get the same pixels.
import { Buffer } from 'buffer';
import { orientation } from 'exifr/dist/mini.esm.mjs';
import jpeg from 'jpeg-js';
import png from 'pngjs/browser';

const JPEG_START = 0xff;
/** For each of EXIF's orientations from 1 to 8, the stored pixel that is shown at x, y. `end` is the last row or column. */
const UPRIGHT: ((x: number, y: number, end: number) => number[])[] = [
  (x, y) => [x, y],
  (x, y, end) => [end - x, y],
  (x, y, end) => [end - x, end - y],
  (x, y, end) => [x, end - y],
  (x, y) => [y, x],
  (x, y, end) => [y, end - x],
  (x, y, end) => [end - y, end - x],
  (x, y, end) => [end - y, x],
];

/** Red, green and blue for each of side × side pixels. Each is the mean of those that it covers, over white. */
export async function decodePicture(bytes: Uint8Array, side: number): Promise<Uint8Array> {
  const isJpeg = bytes[0] === JPEG_START;
  const { width, height, data } = isJpeg
    ? jpeg.decode(bytes, { useTArray: true, tolerantDecoding: false })
    : png.PNG.sync.read(Buffer.from(bytes));
  const upright = UPRIGHT[Number(isJpeg && (await orientation(bytes))) - 1] ?? UPRIGHT[0];
  const span = (place: number, length: number): number[] => {
    const first = Math.floor((place * length) / side);
    return [first, Math.max(first + 1, Math.floor(((place + 1) * length) / side))];
  };
  return new Uint8Array(3 * side * side).map((_, i) => {
    const [pixel, channel] = [Math.floor(i / 3), i % 3];
    const [column, row] = upright(pixel % side, Math.floor(pixel / side), side - 1);
    const [[left, right], [top, bottom]] = [span(column, width), span(row, height)];
    let ink = 0;
    for (let y = top; y < bottom; y++)
      for (let at = 4 * (y * width + left); at < 4 * (y * width + right); at += 4)
        ink += (255 - data[at + channel]) * data[at + 3];
    return Math.round(255 - ink / (255 * (right - left) * (bottom - top)));
  });
}
