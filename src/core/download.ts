import { InputError } from './errors';
import { chunksOf } from './streams';

const SILENCE_MS = 60_000;

/** Its message is a clause, such as "there is no connection to https://example.org". */
export class DownloadError extends InputError {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** A file's bytes as they come, with its size if the server gave one. It ends when its reader does. */
export async function* download(url: string): AsyncGenerator<{ chunk: Uint8Array<ArrayBuffer>; size: number }> {
  const { origin } = new URL(url);
  const stop = new AbortController();
  const patiently = async <T>(request: Promise<T>, failure: string): Promise<T> => {
    const timer = setTimeout(() => stop.abort(), SILENCE_MS);
    try {
      return await request;
    } catch {
      throw new DownloadError(failure);
    } finally {
      clearTimeout(timer);
    }
  };
  try {
    const { ok, status, body, headers } = await patiently(
      fetch(url, { signal: stop.signal }),
      `there is no connection to ${origin}`,
    );
    // A network that wants a login answers every request with its own page.
    if (!ok || !body || headers.get('content-type')?.startsWith('text/html'))
      throw new DownloadError(`${origin} answered with ${ok ? 'a web page' : `status ${status}`}`, status);
    const [chunks, size] = [chunksOf(body), Number(headers.get('content-length'))];
    const next = (): ReturnType<typeof chunks.next> => patiently(chunks.next(), `the connection to ${origin} was lost`);
    for (let part = await next(); !part.done; part = await next()) yield { chunk: part.value, size };
  } finally {
    stop.abort();
  }
}
