import type { Work } from '../../../core/work';
import { fingerprint, loadFiles, TOKENIZER_FILES, WEIGHT_FILES } from '../../../pretrained/files';
import type { Host } from '../../../pretrained/host';
import { TextCache } from '../../../pretrained/text-cache';
import type { Translator } from '../../../pretrained/transformers';

async function* translateAll(
  host: Host,
  model: string,
  direction: string,
  stage: string,
  texts: string[],
): Work<string[]> {
  const files = yield* loadFiles(host, model, [...TOKENIZER_FILES, ...WEIGHT_FILES.translator]);
  let translator: Translator | undefined;
  const cache = new TextCache(host.cache, `${direction} ${fingerprint(files)}`, async ([text]) => {
    const { loadTranslator } = await import('../../../pretrained/transformers');
    translator ??= await loadTranslator(host, model, files, direction);
    return [await translator.translate(text)];
  });
  try {
    const translated = yield* cache.get([...new Set(texts)], stage);
    return texts.map((text) => translated.get(text) as string);
  } finally {
    await translator?.dispose();
  }
}

/** English to German and back, greedily, so that the same text always comes back the same. */
export async function* backTranslate(
  host: Host,
  models: { toGerman: string; toEnglish: string },
  texts: string[],
): Work<string[]> {
  if (texts.length === 0) return [];
  const german = yield* translateAll(host, models.toGerman, 'en_to_de', 'Translating into German', texts);
  return yield* translateAll(host, models.toEnglish, 'de_to_en', 'Translating back', german);
}
