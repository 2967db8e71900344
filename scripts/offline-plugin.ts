import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformWithOxc, type Plugin } from 'vite';

const SOURCE = 'workers/offline.ts';
/** What only a BERT needs, fonts in older formats or other scripts, and the licences. */
const KEPT_LATER = /ort-wasm|\/transformers-|\.(ttf|woff|txt)$|inter-(?!latin-wght)/;

/** Writes the service worker, with the list of the site's files. */
export function offline(): Plugin {
  return {
    name: 'offline',
    apply: 'build',
    async writeBundle({ dir = '' }) {
      const files = readdirSync(dir, { recursive: true, encoding: 'utf8' })
        .filter((path) => statSync(join(dir, path)).isFile())
        .map((path) => path.replaceAll('\\', '/'))
        .sort();
      const hash = createHash('sha256')
        .update(files.join())
        .update(readFileSync(join(dir, 'index.html')));
      const site = {
        version: hash.digest('hex').slice(0, 12),
        first: files.filter((path) => !KEPT_LATER.test(path)).map((path) => path.replace(/^index\.html$/, '')),
        later: files.filter((path) => KEPT_LATER.test(path)),
      };
      const { code } = await transformWithOxc(readFileSync(SOURCE, 'utf8'), SOURCE);
      writeFileSync(join(dir, 'offline.js'), `const SITE = ${JSON.stringify(site)};\n${code}`);
    },
  };
}
