import type { Work } from '../../../core/work';
import { loadFrozenBert } from '../../../pretrained/frozen';
import type { Host } from '../../../pretrained/host';
import { CachedStates } from './cached-states';
import { WITHOUT_A_DOWNLOAD, type TokenEncoder } from './token-encoder';

/** A BERT that is run once over each text. */
export async function* frozenBert(host: Host, model: string): Work<TokenEncoder> {
  const { name, width, statesOf, dispose } = yield* loadFrozenBert(host, model, WITHOUT_A_DOWNLOAD);
  const cached = new CachedStates(host.cache, name, width, async ([text]) => [await statesOf(text)]);
  return {
    width,
    parameters: {},
    vocabulary: { bert: model },
    floatsPerToken: 3 * width,
    load: (texts) => cached.load(texts),
    states(_, texts, drop) {
      const { states, starts } = cached.gather(texts);
      return { states: drop(states), starts };
    },
    dispose,
  };
}
