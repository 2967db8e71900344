import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const MODULE = 'virtual:simd-kernels';
const ENTRY = fileURLToPath(new URL('../src/compute/kernels/simd.as.ts', import.meta.url));

async function compile(features: string[]): Promise<string> {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  let binary: Uint8Array = new Uint8Array();
  const flags = ['-O3', '--noAssert', '--importMemory', '--runtime', 'stub', '--enable', features.join(',')];
  const { error, stderr } = await asc.main([ENTRY, '--outFile', 'kernels.wasm', ...flags], {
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
  return Buffer.from(module.emitBinary()).toString('base64');
}

let compiled: Promise<string> | undefined;

async function compileBoth(): Promise<string> {
  const binaries = { plain: await compile(['simd']), relaxed: await compile(['simd', 'relaxed-simd']) };
  return `export default ${JSON.stringify(binaries)};`;
}

/** Compiles the AssemblyScript kernels into whatever imports them: the page's workers, the command or a test. */
export function simdKernels(): Plugin {
  return {
    name: 'simd-kernels',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: (id) => (id === `\0${MODULE}` ? (compiled ??= compileBoth()) : undefined),
  };
}
