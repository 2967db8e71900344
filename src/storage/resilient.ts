import { messageOf } from '../core/errors';
import { memoryStore, type Store } from '../core/store';

export interface Trouble {
  kind: 'full' | 'newer' | 'refused' | 'dropped';
  reason?: string;
}

function troubleFrom(error: unknown): Trouble {
  const kinds: Record<string, Trouble['kind']> = { QuotaExceededError: 'full', VersionError: 'newer' };
  return { kind: kinds[(error as Error | null)?.name ?? ''] ?? 'refused', reason: messageOf(error) };
}

export async function clear(store: Store): Promise<void> {
  await store.delete(...(await store.keys()));
}

/** What `lasting` will not take is kept in memory. If it is full, the `caches` are first cleared in turn. */
export function resilient(lasting: Store, caches: Store[], onTrouble: (trouble: Trouble) => void): Store {
  const fleeting = memoryStore();
  const instead =
    <Value>(value: Value) =>
    (error: unknown): Value => {
      onTrouble(troubleFrom(error));
      return value;
    };

  async function put(entries: Record<string, unknown>, [cache, ...others] = caches): Promise<void> {
    try {
      await lasting.put(entries);
      await fleeting.delete(...Object.keys(entries));
    } catch (error) {
      if (troubleFrom(error).kind !== 'full' || !cache) return instead(fleeting.put(entries))(error);
      await clear(cache).catch(() => undefined);
      await put(entries, others);
    }
  }

  return {
    get: async <Value>(key: string) =>
      (await fleeting.get<Value>(key)) ?? lasting.get<Value>(key).catch(instead(undefined)),
    keys: async () => [...new Set([...(await fleeting.keys()), ...(await lasting.keys().catch(instead([])))])],
    put: (entries) => put(entries),
    async delete(...keys) {
      await fleeting.delete(...keys);
      await lasting.delete(...keys).catch(instead(undefined));
    },
  };
}
