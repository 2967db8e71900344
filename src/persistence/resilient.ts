import { messageOf } from '../core/errors';
import { memoryStore, type Store } from '../core/store';

export interface StorageFault {
  kind: 'full' | 'newer' | 'refused' | 'dropped';
  reason?: string;
}

function faultFrom(error: unknown): StorageFault {
  const kinds: Record<string, StorageFault['kind']> = { QuotaExceededError: 'full', VersionError: 'newer' };
  return { kind: kinds[(error as Error | null)?.name ?? ''] ?? 'refused', reason: messageOf(error) };
}

export async function clear(store: Store): Promise<void> {
  await store.delete(...(await store.keys()));
}

/** What `persistent` will not take is kept in memory. If it is full, the `caches` are first cleared in turn. */
export function resilient(persistent: Store, caches: Store[], onFault: (fault: StorageFault) => void): Store {
  const inMemory = memoryStore();
  const fallingBackTo =
    <Value>(value: Value) =>
    (error: unknown): Value => {
      onFault(faultFrom(error));
      return value;
    };

  async function put(entries: Record<string, unknown>, [cache, ...others] = caches): Promise<void> {
    try {
      await persistent.put(entries);
      await inMemory.delete(...Object.keys(entries));
    } catch (error) {
      if (faultFrom(error).kind !== 'full' || !cache) return fallingBackTo(inMemory.put(entries))(error);
      await clear(cache).catch(() => undefined);
      await put(entries, others);
    }
  }

  return {
    get: async <Value>(key: string) =>
      (await inMemory.get<Value>(key)) ?? persistent.get<Value>(key).catch(fallingBackTo(undefined)),
    keys: async () => [...new Set([...(await inMemory.keys()), ...(await persistent.keys().catch(fallingBackTo([])))])],
    put: (entries) => put(entries),
    async delete(...keys) {
      await inMemory.delete(...keys);
      await persistent.delete(...keys).catch(fallingBackTo(undefined));
    },
  };
}
