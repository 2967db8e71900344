// Writes the package's types to dist/types.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';

rmSync('dist/types', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json'], {
  stdio: 'inherit',
});
// Their imports have no extensions, which Node's resolution allows only in CommonJS.
writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
