// A dataset as a class folder holds it: read already, and small.
import { checksum } from '../../core/checksum';
import { download } from '../../core/download';
import { InputError, messageOf } from '../../core/errors';
import { blobFrom } from '../../core/streams';
import type { Dataset } from '../../datasets/dataset';
import { unpacked } from '../../datasets/packed';
import type { ClassDataset } from './contents';

/** It is named by its contents, so no cache goes stale, and damage shows. */
export const packedPath = (packed: Uint8Array): string => `data/${checksum(packed).slice(0, 16)}.bin`;

export async function fetchDataset({ name, path, checksum: wanted }: ClassDataset, site: URL): Promise<Dataset> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const { chunk } of download(new URL(path, site).href)) yield chunk;
  }
  try {
    const bytes = new Uint8Array(await (await blobFrom(chunks())).arrayBuffer());
    if (path !== packedPath(bytes)) throw new Error('the file there is damaged');
    const dataset = unpacked(bytes) as Dataset;
    if (dataset.checksum !== wanted) throw new Error('the file there holds other data');
    return dataset;
  } catch (error) {
    throw new InputError(
      `${name} could not be had from the class's site: ${messageOf(error)}. Try again, or ask for its file and drop it on the page.`,
    );
  }
}
