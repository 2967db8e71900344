import { useEffect, useRef, useState, type JSX } from 'react';
import { version } from '../../../package.json';
import type { Backend } from '../../compute/backend';
import { messageOf } from '../../core/errors';
import { labs } from '../../experiment/labs';
import { viewsOf } from '../../labs/views';
import { Dialog } from '../components/controls/Dialog';
import { Checkbox } from '../components/controls/inputs';
import { NumberTable } from '../components/controls/Table';
import { pool, timeOn, useBackend } from '../services/pool';

const HEADINGS = ['A training step', 'CPU (ms)', 'GPU (ms)', 'CPU / GPU'];

const speedTest = labs.all.flatMap(({ name }) => viewsOf({ lab: name }).speedTest ?? []).at(0);

async function* measure(backends: Backend[]): AsyncGenerator<string[]> {
  for (const { name, spec, dataset } of speedTest?.cases() ?? []) {
    const { batch } = spec.settings;
    const times: number[] = [];
    for (const backend of backends) times.push(1000 * Number(batch) * (await timeOn(backend, spec, dataset)).trained);
    const [cpu, gpu] = times;
    yield [name, cpu.toFixed(1), ...(gpu ? [gpu.toFixed(1), `${(cpu / gpu).toFixed(2)}×`] : ['–', '–'])];
  }
}

async function machineInWords(): Promise<string> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
  const { vendor, architecture, description } = (adapter as { info?: GPUAdapterInfo } | null)?.info ?? {};
  const gpu = [vendor, architecture, description].filter(Boolean).join(' ') || 'none';
  return `Forgetting Lab ${version}\n${navigator.userAgent}\nCores: ${navigator.hardwareConcurrency}. GPU: ${gpu}`;
}

export default function SpeedDialog({ hasGpu, onClose }: { hasGpu: boolean; onClose: () => void }): JSX.Element {
  const [rows, setRows] = useState<string[][]>([]);
  const [state, setState] = useState<{ isBusy?: boolean; report?: string; failure?: string }>({});
  const { isAutomatic } = useBackend();
  const isOpen = useRef(true);
  useEffect(() => ((isOpen.current = true), () => void (isOpen.current = false)), []);

  const start = async (): Promise<void> => {
    const caveat = pool.isBusy ? ['Other runs were training meanwhile.'] : [];
    const found: string[][] = [];
    setRows([]);
    setState({ isBusy: true });
    for await (const row of measure(hasGpu ? ['wasm', 'webgpu'] : ['wasm'])) {
      if (!isOpen.current) return;
      found.push(row);
      setRows([...found]);
    }
    const table = [HEADINGS, ...found].map((cells) => cells.join('\t'));
    setState({ report: [await machineInWords(), ...caveat, ...table].join('\n') });
  };
  return (
    <Dialog title="This machine's speed" onClose={onClose}>
      <p>
        It times {speedTest?.about}, on one core
        {hasGpu ? ' and on the GPU.' : '. This browser offers no GPU through WebGPU.'}
      </p>
      {hasGpu && (
        <Checkbox
          label="Time each new kind of run in the same way, and use whichever is quicker"
          value={isAutomatic}
          onChange={(value) => useBackend.setState({ isAutomatic: value })}
        />
      )}
      <div className="row">
        <button
          className="primary"
          disabled={state.isBusy}
          onClick={() => void start().catch((error) => setState({ failure: messageOf(error) }))}
        >
          Measure
        </button>
        <span role="status" className={state.failure && 'refusal'}>
          {state.isBusy ? 'Measuring…' : state.failure}
        </span>
      </div>
      {rows.length > 0 && <NumberTable label="Speed" columns={HEADINGS} rows={rows} />}
      {state.report && (
        <label className="stacked">
          To copy
          <textarea readOnly rows={7} value={state.report} onFocus={({ target }) => target.select()} />
        </label>
      )}
    </Dialog>
  );
}
