// Runs a plug-in's text. Its imports are ours to answer, so it needs no node_modules and gets the lab's own tfjs.
import { parser } from '@lezer/javascript';
import { transform } from 'sucrase';
import { ensure } from '../../core/arrays';
import { InputError, messageOf, quoted } from '../../core/errors';
import type { PluginCode } from '../../experiment/plugins/plugin';

/** Answers an import that is not of a helper file. */
export type Require = (specifier: string) => unknown;

const FOLDER = 'plugin:/a/b/c/d/e/f/';

export const isRelative = (specifier: string): boolean => /^\.\.?\//.test(specifier);

/** Sucrase lays a mistake within an arrow function at that function's start. The editor's parser finds the true place. */
function mistakeFrom(reported: number, source: string): number {
  const start = source.lastIndexOf('\n', reported - 1) + 1;
  const cursor = parser.configure({ dialect: 'ts' }).parse(source).cursor();
  while (cursor.next()) if (cursor.type.isError && cursor.from >= start) return cursor.from;
  return reported;
}

/** As CommonJS without types. Every line stays where it was. */
export function compiled(source: string, name: string): string {
  try {
    return transform(source, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
  } catch (error) {
    const { pos } = error as { pos?: number };
    if (pos === undefined) throw new InputError(`${name}: ${messageOf(error)}`);
    const lines = source
      .slice(0, mistakeFrom(pos, source) + 1)
      .trimEnd()
      .split('\n');
    throw new InputError(
      `${name}, line ${lines.length}: the syntax goes wrong at the end of ${quoted(lines[lines.length - 1].trim().slice(-30))}.`,
    );
  }
}

/** The names under which TypeScript would look for an imported file. */
export const spellingsOf = (path: string): string[] => [
  path,
  path.replace(/\.(m?)js$/, '.$1ts'),
  `${path}.ts`,
  `${path}.js`,
];

const urlOf = (name: string): string => new URL(name.replace(/[#?%:]/g, encodeURIComponent), FOLDER).href;

/** The plug-in's file and line that an error came from, such as "l1.mjs, line 12". */
export function placeOf(error: unknown, { name, helpers = {} }: PluginCode): string | undefined {
  const [, url, line] = /(plugin:\S+?):(\d+)/.exec((error as Error | undefined)?.stack ?? '') ?? [];
  const file = [name, ...Object.keys(helpers)].find((each) => urlOf(each) === url);
  return file && `${file}, line ${line}`;
}

/** By their sources. Every run evaluates its plug-ins again. */
const compilations = new Map<string, string>();

/** Returns its default export. */
export function evaluate(code: PluginCode, require: Require): unknown {
  const files = new Map(Object.entries({ ...code.helpers, [code.name]: code.source }));
  const modules = new Map<string, { default?: unknown }>();
  function load(name: string): { default?: unknown } {
    const known = modules.get(name);
    if (known) return known;
    const exports = {};
    modules.set(name, exports);
    const source = files.get(name) as string;
    const text = `(function (exports, require) {${ensure(compilations, source, () => compiled(source, name))}\n})\n//# sourceURL=${urlOf(name)}`;
    // Unlike `Function`, `eval` adds no lines, so an error's line is the file's.
    // oxlint-disable-next-line no-eval
    const define = (0, eval)(text) as (exports: object, require: Require) => void;
    define(exports, (specifier) => {
      if (!isRelative(specifier)) return require(specifier);
      const wanted = spellingsOf(new URL(specifier, urlOf(name)).href);
      const helper = [...files.keys()].find((each) => wanted.includes(urlOf(each)));
      if (!helper) throw new Error(`it imports ${quoted(specifier)}, and there is no such file.`);
      return load(helper);
    });
    return exports;
  }
  try {
    return load(code.name).default;
  } catch (error) {
    if ((error as Error | undefined)?.name === 'InputError') throw error;
    throw new InputError(`${placeOf(error, code) ?? code.name}: ${messageOf(error)}`);
  }
}
