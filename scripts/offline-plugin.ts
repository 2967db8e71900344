import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** The page is kept under an address that nobody opens, so that the network is asked for it first. */
const KEPT_PAGE = 'index.html?offline';

// The kept copy is also used if the host is broken, or silent for three seconds. These are copied into the worker as text.
const onServerError = {
  fetchDidSucceed: ({ response }: { response: Response }) =>
    response.status < 500 ? Promise.resolve(response) : Promise.reject(new Error()),
};
const onSilence = {
  requestWillFetch: ({ request }: { request: Request }) =>
    Promise.resolve(new Request(request.url, { redirect: 'manual', signal: AbortSignal.timeout(3000) })),
};

/** Writes the service worker. A new one waits until every tab of the old has closed, so a tab that is training never loses a script. */
export const offline = (): Plugin[] =>
  VitePWA({
    filename: 'offline.js',
    injectRegister: false,
    manifest: false,
    workbox: {
      inlineWorkboxRuntime: true,
      clientsClaim: true,
      maximumFileSizeToCacheInBytes: 10e6,
      globPatterns: ['**/*'],
      // What only a BERT needs, fonts in older formats or other scripts, and the licences are kept once they are used.
      globIgnores: [
        '**/ort-wasm*',
        '**/transformers-*',
        '**/*.{ttf,woff,txt}',
        '**/inter-!(latin-wght*)',
        'class.json',
      ],
      manifestTransforms: [
        (all) => ({ manifest: all.map((file) => (file.url === 'index.html' ? { ...file, url: KEPT_PAGE } : file)) }),
      ],
      navigateFallback: null,
      runtimeCaching: [
        {
          urlPattern: /\/(class\.json|licences\.txt)$/,
          handler: 'NetworkFirst',
          options: { networkTimeoutSeconds: 3, cacheName: 'lists', plugins: [onServerError] },
        },
        {
          urlPattern: /\/assets\//,
          handler: 'CacheFirst',
          options: { cacheName: 'assets', expiration: { maxEntries: 40 } },
        },
        {
          urlPattern: ({ request }) => request.mode === 'navigate',
          handler: 'NetworkOnly',
          options: { precacheFallback: { fallbackURL: KEPT_PAGE }, plugins: [onServerError, onSilence] },
        },
      ],
    },
  });
