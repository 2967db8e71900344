// Installs the locked dependencies if they are missing, have changed or do not load. It must need nothing but Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(
    `Forgetting Lab needs Node 22.12 or later, or Node 20 from 20.19, and this is ${process.versions.node}.`,
  );
  process.exit(1);
}

const packagesIn = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {});
// npm writes this once an install is whole, its own install from git included.
const installed = packagesIn('node_modules/.package-lock.json');
const isMissing = ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version;
// The bundler's native part is optional to npm, which leaves it out if Node is too old, and installs it for one system.
const bundlerLoads = () => import('vite').then(Boolean, () => false);

if (Object.entries(packagesIn('package-lock.json')).some(isMissing) || !(await bundlerLoads())) {
  const command = 'npm ci --global=false --prefix . --include=dev --ignore-scripts';
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  process.exit(status ?? 1);
}
