import type { Fetch } from '../core/download';
import type { Store } from '../core/store';

/** What pretrained models need from the page or the command. */
export interface Host {
  /** For downloads and encoded texts. Anything in it can be fetched or computed again. */
  cache: Store;
  hub: string;
  /** Replaces the global `fetch` for requests to the hub. */
  fetch?: Fetch;
  /** Where ONNX Runtime finds its WebAssembly. */
  onnxBinary: string;
  /** If the site itself holds a model, the address of each of its files. */
  onSite?(model: string): Promise<Record<string, string> | undefined>;
  /** If a model's name is a folder on disk, the function that reads a file in it. */
  folder?(model: string): ((file: string) => Promise<Uint8Array | undefined>) | undefined;
}

export const HUB = 'https://huggingface.co';
