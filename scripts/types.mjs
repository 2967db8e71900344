// Writes the package's types to dist/types.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const [TYPES, TFJS] = ['dist/types', 'node_modules/@tensorflow/tfjs-core/dist'];

function copy(from, to, change) {
  for (const name of readdirSync(from, { recursive: true }).filter((each) => /(?<!_test)\.d\.ts$/.test(each))) {
    const path = join(to, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, change(readFileSync(join(from, name), 'utf8'), path));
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
copy(join(TYPES, 'src'), join(TYPES, 'src'), (text, path) =>
  text.replace(/(['"])@tensorflow\/tfjs\1/g, `'${relative(dirname(path), join(TYPES, 'tf')).replaceAll('\\', '/')}'`),
);

// These files' imports have no extensions, which Node's resolution allows only in CommonJS.
writeFileSync(join(TYPES, 'package.json'), '{ "type": "commonjs" }\n');
