import { centroid, flatten, rowsOf } from '../../../clustering/vectors';
import type { Work } from '../../../core/work';
import { loadFrozenBert } from '../../../pretrained/frozen';
import type { Host } from '../../../pretrained/host';
import { TextCache } from '../../../pretrained/text-cache';
import type { Numbers } from './dataset';

/** Each text as the mean of a frozen BERT's last states. */
export async function* encodeTexts(texts: string[], model: string, host: Host): Work<Numbers> {
  const bert = yield* loadFrozenBert(host, model);
  const cache = new TextCache(host.cache, `mean ${bert.name}`, async ([text]) => [
    centroid(rowsOf(await bert.statesOf(text), bert.width)),
  ]);
  try {
    const found = yield* cache.get([...new Set(texts)]);
    const columns = Array.from({ length: bert.width }, (_, i) => `BERT ${i + 1}`);
    return { form: 'numbers', columns, values: flatten(texts.map((text) => found.get(text) as Float32Array)) };
  } finally {
    await bert.dispose();
  }
}
