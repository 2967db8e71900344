import type { JSX } from 'react';
import type { Backend } from '../compute/backend';
import type { Bench } from './useWorkbench';
import { count } from './words';

const PAGES = ['Lab', 'Studies', 'Data'] as const;
export type Page = (typeof PAGES)[number];

const VARIANTS: Record<string, string> = {
  'wasm-simd': 'CPU (SIMD)',
  'wasm-relaxed-simd': 'CPU (relaxed SIMD)',
  webgpu: 'GPU (WebGPU)',
};

interface Props {
  page: Page;
  onPage: (page: Page) => void;
  backend: Backend;
  onBackend: (backend: Backend) => void;
  hasGpu: boolean;
  bench: Bench;
}

export function Header({ page, onPage, backend, onBackend, hasGpu, bench }: Props): JSX.Element {
  const variant = bench.survey?.backend;
  return (
    <header className="header">
      <h1>
        <img src="./icon.svg" alt="" width="20" height="20" />
        Forgetting Lab
      </h1>
      <nav>
        {PAGES.map((name) => (
          <button key={name} aria-current={name === page ? 'page' : undefined} onClick={() => onPage(name)}>
            {name}
          </button>
        ))}
      </nav>
      <span className="backend muted" title={hasGpu ? undefined : 'This browser offers no GPU through WebGPU.'}>
        {variant && `${VARIANTS[variant]} · ${count(bench.workers, 'worker')}`}
      </span>
      {hasGpu && (
        <button
          onClick={() => onBackend(backend === 'wasm' ? 'webgpu' : 'wasm')}
          title="A tiny model can be quicker on the CPU."
        >
          Use the {backend === 'wasm' ? 'GPU' : 'CPU'}
        </button>
      )}
    </header>
  );
}
