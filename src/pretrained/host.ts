import type { Fetch } from '../core/download';
import type { Store } from '../core/store';

/** What the page or the command lends to pretrained models. */
export interface Host {
  /** For downloads and encoded texts. Anything in it can be had again. */
  cache: Store;
  hub: string;
  /** How the hub is asked, if not with the plain `fetch`. */
  fetch?: Fetch;
  /** Where ONNX Runtime finds its WebAssembly. */
  onnxBinary: string;
  /** If the site itself holds a model, the address of each of its files. */
  nearby?(model: string): Promise<Record<string, string> | undefined>;
  /** If a model's name is a folder on disk, the function that reads a file in it. */
  folder?(model: string): ((file: string) => Promise<Uint8Array | undefined>) | undefined;
}

export const HUB = 'https://huggingface.co';
