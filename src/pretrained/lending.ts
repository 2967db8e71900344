// A sandbox can download nothing and read no cache. Another worker prepares its run, and lends it copies of what that took.
import type { Store } from '../core/store';

export interface TextStore extends Store {
  /** Is told the entries that hold exactly the texts which were asked for. */
  onTexts?: (entries: Record<string, unknown>) => void;
}

/** Copies to `used` what is read from a store or put in it. Its chunks of texts are left out, since they may hold another dataset's. */
export function noting(store: Store, used: Record<string, unknown>): TextStore {
  const note = (key: string, value: unknown): void => {
    if (key.startsWith('file') && value !== undefined) used[key] = value;
  };
  return {
    ...store,
    get: <Value>(key: string) => store.get<Value>(key).then((value) => (note(key, value), value)),
    put: (entries) => (Object.entries(entries).forEach((entry) => note(...entry)), store.put(entries)),
    onTexts: (entries) => Object.assign(used, entries),
  };
}

export interface Loan {
  cached: Record<string, unknown>;
  /** ONNX Runtime's WebAssembly, as a data: address. */
  onnxBinary: string;
}

export async function dataUrlOf(url: string): Promise<string> {
  const blob = await (await fetch(url)).blob();
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result as string), onerror: reject });
    reader.readAsDataURL(blob);
  });
}
