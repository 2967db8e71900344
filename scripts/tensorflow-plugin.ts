import type { Plugin } from 'vite';

/** Replaces each of some packages by a CommonJS module. */
function replacing(name: string, packages: string[], code: (id: string) => string): Plugin {
  const moduleFor = (id: string): string => `\0${name}/${id}.cjs`;
  const modules = new Map(packages.map((id) => [moduleFor(id), code(id)]));
  return {
    name,
    apply: 'build',
    enforce: 'pre',
    resolveId(id, importer = '') {
      if (!packages.includes(id)) return undefined;
      return modules.has(importer) ? { id, external: true } : moduleFor(id);
    },
    load: (id) => modules.get(id),
  };
}

/**
 * The page's own thread reads the descriptions of methods and models, and never computes. Those files import tfjs,
 * so for that thread it is replaced by nothing. Workers are bundled apart, with the real one.
 */
export const withoutTensorFlow = (): Plugin =>
  replacing('without-tensorflow', ['@tensorflow/tfjs'], () => 'module.exports = {};');

const SELDOM_USED = /@tensorflow[\\/]tfjs-(layers|converter|data|backend-cpu|backend-webgl)[\\/]/;

/** Half of tfjs is packages that register themselves as they load. With this, only what is imported from them is kept. */
export const leanTensorFlow = (): Plugin => ({
  name: 'lean-tensorflow',
  transform: { filter: { id: SELDOM_USED }, handler: () => ({ moduleSideEffects: false }) },
});

/** The sandbox has no GPU, and the library in a page trains only with the sandbox's script. */
export const withoutPackages = (packages: string[]): Plugin =>
  replacing('without-packages', packages, () => 'module.exports = {};');

/**
 * To import a CommonJS package, Node first scans its source for names, in every thread. `require` skips that.
 * The command's own thread goes without, as the page's does.
 */
export const requiredTensorFlow = (): Plugin =>
  replacing(
    'required-tensorflow',
    ['@tensorflow/tfjs', '@tensorflow/tfjs-backend-wasm'],
    (id) => `module.exports = globalThis.computesNothing ? {} : require('${id}');`,
  );
