// The service worker, which keeps the site for use offline. A new one waits until every tab of the old has closed,
// so a page that is training never loses a script.

/** The build writes it. `later` files are large or rarely wanted, and are kept once they have been used. */
declare const SITE: { version: string; first: string[]; later: string[] };

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Fetching extends Lasting {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as EventTarget & {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
};

const { scope } = worker.registration;
const PREFIX = `forgetting-lab ${scope} `;
const CACHE = PREFIX + SITE.version;
const PATIENCE_MS = 3000;

/** These are named by their contents, so any version's copy will do. */
const isUnchanging = (path: string): boolean => path.startsWith('assets/');
const copyOf = (path: string): Promise<Response | undefined> =>
  caches.match(scope + path, { ignoreVary: true, ...(!isUnchanging(path) && { cacheName: CACHE }) });

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const path of [...SITE.first, ...SITE.later]) {
    const copy = isUnchanging(path) && (await copyOf(path));
    if (copy) await cache.put(scope + path, copy);
    else if (SITE.first.includes(path))
      await cache.add(new Request(scope + path, { cache: isUnchanging(path) ? 'default' : 'no-cache' }));
  }
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

async function answer(event: Fetching, path: string): Promise<Response> {
  const copy = await copyOf(path);
  if (copy && isUnchanging(path)) return copy;
  const fresh = fetch(event.request).then((response) => {
    // A newer page is not kept, since its scripts may not be.
    const kept = response.status === 200 && path !== '' && response.clone();
    if (kept) event.waitUntil(caches.open(CACHE).then((cache) => cache.put(scope + path, kept)));
    return response;
  });
  if (!copy) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : copy)).catch(() => copy), late]);
}

worker.addEventListener('install', (event) => (event as Lasting).waitUntil(install()));
worker.addEventListener('activate', (event) => (event as Lasting).waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  const { url, method } = (event as Fetching).request;
  const path = url
    .slice(scope.length)
    .replace(/[?#].*/, '')
    .replace(/^index\.html$/, '');
  const isOurs = url.startsWith(scope) && (isUnchanging(path) || [...SITE.first, ...SITE.later].includes(path));
  if (isOurs && method === 'GET') (event as Fetching).respondWith(answer(event as Fetching, path));
});
