import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../support/command';

const { engines } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Runs the script that comes before each build, in a checkout that is installed. Its npm only says what it was asked. */
function prebuild({ node = process.versions.node, bundler = '' }) {
  const folder = scratch();
  const lockfile = JSON.stringify({ packages: { 'node_modules/vite': { version: '1' } } });
  for (const [path, contents] of Object.entries({
    'scripts/install.mjs': readFileSync('scripts/install.mjs'),
    'package-lock.json': lockfile,
    'node_modules/.package-lock.json': lockfile,
    'node_modules/vite/index.js': bundler,
    'version.cjs': `Object.defineProperty(process.versions, 'node', { value: '${node}' });`,
    npm: '#!/bin/sh\necho npm "$1"',
    'npm.cmd': '@echo npm %1',
  })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents, { mode: 0o755 });
  }
  return spawnSync(process.execPath, ['--require', './version.cjs', 'scripts/install.mjs'], {
    cwd: folder,
    env: { ...process.env, PATH: folder + delimiter + process.env.PATH },
    encoding: 'utf8',
  });
}

test('the lab asks for the versions of Node that its bundler does', () => {
  expect(engines).toEqual(JSON.parse(readFileSync('node_modules/vite/package.json', 'utf8')).engines);
});

test.each(['18.20.4', '20.18.3', '21.7.3', '22.0.0', '22.11.0'])('Node %s is refused', (node) => {
  expect(prebuild({ node })).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(`is ${node}`) });
});

test.each(['20.19.0', '22.12.0', '23.0.0'])('Node %s builds with what is installed', (node) => {
  expect(prebuild({ node })).toMatchObject({ status: 0, stdout: '' });
});

test('a bundler that does not load is installed again', () => {
  expect(prebuild({ bundler: 'throw new Error("Cannot find native binding.");' }).stdout).toContain('npm ci');
});
