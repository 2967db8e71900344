// Writes the package's types to dist/types.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const [TYPES, TFJS] = ['dist/types', 'node_modules/@tensorflow/tfjs-core/dist'];

/** Copies declarations, and points their imports of tfjs at our copy of its types. */
function copy(from, to, change = (text) => text) {
  for (const name of readdirSync(from, { recursive: true }).filter((each) => /(?<!_test)\.d\.ts$/.test(each))) {
    const path = join(to, name);
    const local = (_, file) =>
      `./${relative(dirname(path), join(TYPES, file ? `tfjs/${file}` : 'tf')).replaceAll('\\', '/')}`;
    const text = readFileSync(join(from, name), 'utf8').replace(
      /(?<=['"])@tensorflow\/tfjs(?:-core)?(?:\/dist\/([\w/]+))?(?=['"])/g,
      local,
    );
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, change(text));
  }
}

rmSync(TYPES, { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json'], {
  stdio: 'inherit',
});

// The types of tfjs declare WebGPU a second time, and so fail unless `skipLibCheck` is on. A copy leaves that out.
copy(
  TFJS,
  join(TYPES, 'tfjs'),
  (text) => `// @ts-nocheck\n${text.replace(/^\/\/\/ <(reference types|amd-module).*\n/gm, '')}`,
);
const entry = "import './tfjs/public/chained_ops/register_all_chained_ops';\nexport * from './tfjs/index';\n";
writeFileSync(join(TYPES, 'tf.d.ts'), entry);
copy(join(TYPES, 'src'), join(TYPES, 'src'));

// These files' imports have no extensions, which Node's resolution allows only in CommonJS.
writeFileSync(join(TYPES, 'package.json'), '{ "type": "commonjs" }\n');
