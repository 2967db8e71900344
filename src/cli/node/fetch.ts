// Node's own `fetch` knows no proxies. Undici is loaded with the first download, since most commands make none.
import type { Dispatcher } from 'undici';
import { DownloadError } from '../../core/download';

let dispatcher: Dispatcher | undefined;

const rootOf = (error: Error): NodeJS.ErrnoException => (error.cause instanceof Error ? rootOf(error.cause) : error);

function failure(origin: string, error: Error): DownloadError {
  const { code = '', message } = rootOf(error);
  if (/CERT|SIGNATURE/.test(code))
    return new DownloadError(
      `the certificate of ${origin} is not trusted (${message}). If your network signs its own, set NODE_EXTRA_CA_CERTS to its authority's file`,
    );
  // An error with no cause is about the request itself, and may quote the token.
  return new DownloadError(`there is no connection to ${origin}${error.cause ? ` (${message || code})` : ''}`);
}

export async function nodeFetch(
  url: string,
  options: { signal: AbortSignal; headers?: Record<string, string> },
): Promise<Response> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  try {
    // Most proxies tunnel only https, and want plain http sent to them as it is.
    dispatcher ??= new EnvHttpProxyAgent({ proxyTunnel: false });
  } catch {
    throw new DownloadError('HTTPS_PROXY and HTTP_PROXY must be addresses such as http://proxy.example.org:3128');
  }
  return (await fetch(url, { ...options, dispatcher }).catch((error: Error) => {
    throw failure(new URL(url).origin, error);
  })) as unknown as Response;
}
