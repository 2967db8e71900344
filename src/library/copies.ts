// The built-in methods as text, to read and to copy as plug-ins.
import type { Method } from '../training/method';

const FILES = import.meta.glob<string>('../methods/*/*.ts', { eager: true, query: '?raw', import: 'default' });
const IMPORT = /^import (type )?([^;]*?) from '(.+)';\n/gm;
/** Any other name is in 'forgetting-lab/parts'. */
const IN_THE_LIBRARY =
  /^(type )?(tf|defineMethod|lambda|alpha|buffer|Context|Features|Flat|Ids|Learner|Logits|Random|Settings|Task|Term|Work)$/;
const LONGEST_LINE = 100;

const textOf = (name: string): string =>
  (
    Object.entries(FILES).find(([path]) => !path.includes('/shared/') && path.endsWith(`/${name}.ts`))?.[1] ?? ''
  ).replaceAll('\r', '');

function importOf(names: string[], module: string): string {
  const line = `import { ${names.join(', ')} } from '${module}';\n`;
  if (names.length === 0) return '';
  return line.length <= LONGEST_LINE
    ? line
    : `import {\n${names.map((name) => `  ${name},\n`).join('')}} from '${module}';\n`;
}

export interface MethodText {
  /** The comment that its file begins with. */
  equation: string;
  /** The rest of the file, with the imports that a plug-in has. */
  code: string;
  /** The files that it shares with other methods, by their names. */
  parts: Record<string, string>;
}

function partsOf(text: string, found: Record<string, string> = {}): Record<string, string> {
  for (const [, , , path] of text.matchAll(IMPORT)) {
    const name = /^\.(?:\.\/shared)?\/([\w-]+)$/.exec(path)?.[1];
    if (!name || `${name}.ts` in found || ['citations', 'settings'].includes(name)) continue;
    partsOf((found[`${name}.ts`] = FILES[`../methods/shared/${name}.ts`] ?? textOf(name)), found);
  }
  return found;
}

export function methodText({ name }: Method): MethodText {
  const text = textOf(name);
  const [header] = /^(\/\/.*\n)*/.exec(text) as string[];
  const imported = [...text.matchAll(IMPORT)].flatMap(([, isType = '', clause]) =>
    clause
      .replace('* as ', '')
      .split(/[{},]/)
      .flatMap((each) => (each.trim() ? isType + each.trim().replace(/.* as /, '') : [])),
  );
  // A copy has tf whether or not it needs it yet.
  const names = [...new Set([...imported, 'tf'])].sort();
  const imports =
    importOf(
      names.filter((each) => IN_THE_LIBRARY.test(each)),
      'forgetting-lab',
    ) +
    importOf(
      names.filter((each) => !IN_THE_LIBRARY.test(each)),
      'forgetting-lab/parts',
    );
  const body = text.slice(header.length).replace(IMPORT, '').trimStart();
  return { equation: header.replace(/^\/\/ ?/gm, '').trim(), code: `${imports}\n${body}`, parts: partsOf(text) };
}

/** A plug-in that does just what a built-in method does. `mark` ends its title. */
export function copyOf(method: Method, name: string, mark = 'copy'): string {
  const { equation, code } = methodText(method);
  const renamed = code
    .replace(`name: '${method.name}'`, `name: '${name}'`)
    .replace(`title: '${method.title}'`, `title: '${method.title} (${mark})'`);
  return `${equation.replace(/^/gm, '// ')}\n${renamed}`;
}
