import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** V8 builds a constant vector anew each time round a loop, in several instructions. It loads a global in one. */
function withConstantsAsGlobals(text: string): string {
  const CONSTANT = /\(v128\.const [^)]+\)/g;
  const constants = [...new Set(text.match(CONSTANT))];
  const globals = constants.map((constant, i) => `(global $constant${i} v128 ${constant})`);
  return text
    .replace(CONSTANT, (constant) => `(global.get $constant${constants.indexOf(constant)})`)
    .replace(/\)\s*$/, () => `${globals.join('')})`);
}

async function compile(path: string, features: string[]): Promise<string> {
  const entry = join(ROOT, 'src', path);
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  let binary: Uint8Array = new Uint8Array();
  // A memory can be shared only if it has a maximum.
  const memory = ['--importMemory', '--maximumMemory', '65536'];
  const flags = ['-O3', '--noAssert', ...memory, '--runtime', 'stub', '--enable', features.join(',')];
  const { error, stderr } = await asc.main([entry, '--outFile', 'kernels.wasm', ...flags], {
    writeFile: (_name, contents) => void (binary = contents as Uint8Array),
  });
  if (error) throw new Error(`The SIMD kernels did not compile:\n${(stderr as { toString(): string }).toString()}`);

  const module = binaryen.readBinary(binary);
  if (module.emitText().includes('(data ')) {
    throw new Error("A SIMD kernel holds static data, which would overwrite tfjs's heap.");
  }
  // Engines do not inline Wasm calls, and the kernels are made of small helpers.
  const { SIMD128, RelaxedSIMD, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt } = binaryen.Features;
  module.setFeatures(SIMD128 | RelaxedSIMD | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt);
  binaryen.setAlwaysInlineMaxSize(150);
  module.runPasses(['inlining-optimizing']);
  const final = binaryen.parseText(withConstantsAsGlobals(module.emitText()));
  final.setFeatures(module.getFeatures());
  return Buffer.from(final.emitBinary()).toString('base64');
}

const KERNELS = 'compute/kernels/simd.as.ts';
const MODULES: Record<string, () => Promise<unknown>> = {
  'virtual:simd-kernels': async () => ({
    plain: await compile(KERNELS, ['simd']),
    relaxed: await compile(KERNELS, ['simd', 'relaxed-simd']),
  }),
  'virtual:distance-kernels': () => compile('clustering/distances.as.ts', ['simd']),
};

/** Every build and test run needs the same binaries, so they are kept under a hash of all that they are made from. */
async function cachedJson(name: string): Promise<string> {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.as.ts'))
    .map((path) => join('src', path));
  const hash = createHash('sha256').update(name);
  for (const path of [...sources.sort(), 'scripts/simd-plugin.ts', 'package-lock.json'])
    hash.update(path).update(readFileSync(join(ROOT, path)));
  const file = join(ROOT, 'node_modules/.cache/kernels', hash.digest('hex'));
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(await MODULES[name]()));
    renameSync(`${file}.${process.pid}`, file);
  }
  return readFileSync(file, 'utf8');
}

const compiled: Record<string, Promise<string>> = {};
/** The compiler has state of its own, so modules take turns. */
let latest = Promise.resolve('');

/** Compiles the AssemblyScript kernels into whatever imports them: the page's workers, the command or a test. */
export function simdKernels(): Plugin {
  return {
    name: 'simd-kernels',
    resolveId: (id) => (Object.hasOwn(MODULES, id) ? `\0${id}` : undefined),
    async load(id) {
      if (!Object.hasOwn(MODULES, id.slice(1))) return undefined;
      compiled[id] ??= latest = latest.then(() => cachedJson(id.slice(1)));
      return `export default ${await compiled[id]};`;
    },
  };
}
