import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE = /^\0?(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)\//;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
/** Some Apache-licensed packages come without the text, which is the same for all. */
const APACHE_TEXT = 'node_modules/typescript/LICENSE';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
  author?: string | { name: string };
  repository?: string | { url: string };
}

const manifestOf = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;

/** A package may come with its dependencies built in, as Plotly does, so all of them are credited. */
function withDependencies(folders: Set<string>): string[] {
  const all = new Set(folders);
  for (const folder of all) {
    const places = createRequire(join(folder, 'package.json')).resolve.paths('any') ?? [];
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
      const found = places.map((place) => join(place, name)).find((path) => existsSync(join(path, 'package.json')));
      if (found && !name.startsWith('@types/')) all.add(found);
    }
  }
  return [...all].sort();
}

function notice(folder: string): string {
  const { name, version, license, author, repository } = manifestOf(folder);
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => join(folder, entry.name));
  if (files.length === 0 && license?.includes('Apache-2.0')) files.push(APACHE_TEXT);
  const credits = [
    typeof author === 'object' ? author.name : author,
    typeof repository === 'object' ? repository.url : repository,
  ];
  return [
    `${name} ${version} (${license ?? 'see its repository'})`,
    credits.filter(Boolean).join(', '),
    ...files.map((file) => readFileSync(file, 'utf8').trim()),
  ].join('\n\n');
}

/** Workers are bundled apart, so `gather` goes in every build, and `emit` in the one that ends last. */
export function licences(): { gather: () => Plugin; emit: (bundledLater?: string[]) => Plugin } {
  const folders = new Set<string>();
  const gather = (): Plugin => ({
    name: 'gather-licences',
    apply: 'build',
    buildEnd() {
      for (const id of this.getModuleIds()) {
        const folder = PACKAGE.exec(id.replaceAll('\\', '/'))?.[1];
        if (folder && existsSync(join(folder, 'package.json'))) folders.add(folder);
      }
    },
  });
  const emit = (bundledLater: string[] = []): Plugin => ({
    name: 'emit-licences',
    apply: 'build',
    generateBundle() {
      for (const name of bundledLater) folders.add(resolve('node_modules', name));
      const notices = [
        'Forgetting Lab is built with these packages, or with parts of them.',
        ...withDependencies(folders).map(notice),
      ];
      this.emitFile({
        type: 'asset',
        fileName: 'licences.txt',
        source: `${notices.join(`\n\n${'='.repeat(80)}\n\n`)}\n`,
      });
    },
  });
  return { gather, emit };
}
