import { InputError } from './errors';
import { chunksOf } from './streams';

const SILENCE_MS = 60_000;
/** The waits before asking a busy server again, unless it names its own. */
const RETRY_SECONDS = [1, 2, 4];
const LONGEST_WAIT_SECONDS = 20;

/** Its message is a clause, such as "there is no connection to https://example.org". */
export class DownloadError extends InputError {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** How a request is sent. One that knows why it failed throws a `DownloadError`. */
export type Fetch = (url: string, options: { signal: AbortSignal }) => Promise<Response>;

export const isPassing = (status: number): boolean => status === 429 || status >= 500;

async function retrying(ask: () => Promise<Response>): Promise<Response> {
  for (const usual of RETRY_SECONDS) {
    const response = await ask();
    const named = parseInt(response.headers.get('retry-after') ?? '');
    const seconds = named >= 0 ? named : usual;
    if (!isPassing(response.status) || seconds > LONGEST_WAIT_SECONDS) return response;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
  return ask();
}

/** A file's bytes as they come, with its size if the server gave one. It ends when its reader does. */
export async function* download(
  url: string,
  send: Fetch = fetch,
): AsyncGenerator<{ chunk: Uint8Array<ArrayBuffer>; size: number }> {
  const { origin } = new URL(url);
  const stop = new AbortController();
  const patiently = async <T>(request: Promise<T>, failure: string): Promise<T> => {
    const timer = setTimeout(() => stop.abort(), SILENCE_MS);
    try {
      return await request;
    } catch (error) {
      throw error instanceof DownloadError ? error : new DownloadError(failure);
    } finally {
      clearTimeout(timer);
    }
  };
  try {
    const { ok, status, body, headers } = await retrying(() =>
      patiently(send(url, { signal: stop.signal }), `there is no connection to ${origin}`),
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
