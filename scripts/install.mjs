// Installs the locked dependencies if they are missing or the lockfile has changed. It must need nothing but Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Forgetting Lab needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

const STAMP = 'node_modules/.installed-from';
const lockfile = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== lockfile) {
  const command = 'npm ci --global=false --prefix . --include=dev --ignore-scripts';
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(STAMP, lockfile);
}
