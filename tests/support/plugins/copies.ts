import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyOf } from '../../../src/library/copies';
import { methods } from '../../../src/methods';

/** Writes a plug-in that imports a copy of each built-in method, named my-…, as the editor makes them. */
export function copiesFile(folder) {
  for (const method of methods.all)
    writeFileSync(join(folder, `my-${method.name}.ts`), copyOf(method, `my-${method.name}`));
  const imports = methods.all.map(({ name }, i) => `import m${i} from './my-${name}.js';\n`);
  const list = methods.all.map((_, i) => `m${i}`).join();
  writeFileSync(join(folder, 'copies.ts'), `${imports.join('')}export default [${list}];\n`);
  return join(folder, 'copies.ts');
}
