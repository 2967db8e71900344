import { useEffect, useRef, useState, type JSX } from 'react';
import { version } from '../../../package.json';
import { adapterInWords, findAdapter } from '../../compute/real-gpu';
import { messageOf } from '../../core/errors';
import { speedHeadings, stepSpeeds } from '../../runtime/step-speeds';
import { Dialog } from '../components/controls/Dialog';
import { Checkbox } from '../components/controls/inputs';
import { NumberTable } from '../components/controls/Table';
import { pool, timeOn, useBackend } from '../services/pool';

async function machineInWords(): Promise<string> {
  const adapter = await findAdapter();
  const gpu = adapter ? adapterInWords(adapter) : 'none';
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
    for await (const row of stepSpeeds(timeOn, hasGpu)) {
      if (!isOpen.current) return;
      found.push(row);
      setRows([...found]);
    }
    const table = [speedHeadings(hasGpu), ...found].map((cells) => cells.join('\t'));
    setState({ report: [await machineInWords(), ...caveat, ...table].join('\n') });
  };
  return (
    <Dialog title="This machine's speed" onClose={onClose}>
      <p>
        <strong>Measure</strong> times a step of each lab's model, on one core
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
      {rows.length > 0 && <NumberTable label="Speed" columns={speedHeadings(hasGpu)} rows={rows} />}
      {state.report && (
        <label className="stacked">
          To copy
          <textarea readOnly rows={7} value={state.report} onFocus={({ target }) => target.select()} />
        </label>
      )}
    </Dialog>
  );
}
