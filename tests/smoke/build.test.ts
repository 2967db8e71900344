import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const ASSETS = 'dist/site/assets';

// WebKit runs a worker's entry a second time if a chunk imports it.
test("no worker's entry exports anything", () => {
  const scripts = readdirSync(ASSETS).filter((name) => name.endsWith('.js'));
  const textOf = (name) => readFileSync(join(ASSETS, name), 'utf8');
  const entries = scripts.flatMap((name) =>
    [...textOf(name).matchAll(/new Worker\(new URL\([^)]*?([\w-]+-[\w-]{8}\.js)/g)].map(([, entry]) => entry),
  );
  expect(entries.map((name) => name.split('-')[0]).sort()).toEqual(['helper', 'probes', 'reader', 'trainer']);
  expect(entries.filter((name) => /\bexport\s*\{/.test(textOf(name)))).toEqual([]);
});
