import { useEffect, useRef, useState, type JSX } from 'react';
import { messageOf } from '../../../core/errors';
import { checkLimit } from '../../../core/limits';
import type { Plugin } from '../../../experiment/plugins/plugin';
import { codeIn } from '../../../teaching/assignments/answers';
import { Alert } from '../../components/controls/Alert';
import { Icon } from '../../components/controls/Icon';
import { loadInSandbox } from '../../services/sandbox';
import { CodeView, faultIn } from '../editor/CodeView';
import '../editor/editor.css';

interface Props {
  source: string;
  starter: string;
  onChange: (source: string) => void;
  /** The code that is being trained, and why that failed, if it did. */
  plugin?: Plugin;
  failure?: string;
  isTraining: boolean;
  /** It throws if the step cannot run this code. With none, the code is stopped. */
  onLoad: (plugin?: Plugin) => void;
}

/** The method that a step has the student write. None of it runs until they press the button. */
export default function OwnCode({
  source,
  starter,
  onChange,
  plugin,
  failure,
  isTraining,
  onLoad,
}: Props): JSX.Element {
  const code = codeIn(source);
  const [refusal, setRefusal] = useState<{ source: string; message: string }>();
  const [isLoading, setLoading] = useState(false);
  const loading = useRef<AbortController>(null);
  useEffect(() => () => loading.current?.abort(), []);

  async function run(): Promise<void> {
    loading.current?.abort();
    const { signal } = (loading.current = new AbortController());
    setRefusal(undefined);
    setLoading(true);
    try {
      checkLimit('pluginBytes', source.length, code.name);
      onLoad(await loadInSandbox(code, signal));
    } catch (error) {
      if (!signal.aborted) setRefusal({ source, message: messageOf(error) });
    } finally {
      if (loading.current.signal === signal) setLoading(false);
    }
  }

  const isCurrent = plugin?.source === code.source;
  const message = refusal?.source === source ? refusal.message : isCurrent ? failure : undefined;
  const status = isLoading
    ? 'Loading the code…'
    : isCurrent
      ? isTraining
        ? 'It is training. If that stands still, the code may have an endless loop.'
        : 'The results are of this code.'
      : 'No results of this code are shown.';
  return (
    <div className="own-code">
      <CodeView
        label="Your code"
        source={source}
        onChange={onChange}
        onRun={() => void run()}
        fault={message ? faultIn(message, code.name) : undefined}
      />
      <div className="row wrap">
        <button className={isCurrent ? undefined : 'primary'} onClick={() => void run()}>
          <Icon name="play" /> Run the code
        </button>
        <button disabled={!isLoading && !(plugin && isTraining)} onClick={() => (loading.current?.abort(), onLoad())}>
          Stop the code
        </button>
        <button disabled={source === starter} onClick={() => confirm('Throw away your changes?') && onChange(starter)}>
          Start again
        </button>
      </div>
      <Alert text={message} />
      {!message && <p className="help">{status} Ctrl+Enter runs it, and Escape and then Tab leaves it.</p>}
    </div>
  );
}
