import type { JSX } from 'react';
import { codeIn } from '../../../teaching/assignments/answers';
import { Alert } from '../../components/controls/Alert';
import { Icon } from '../../components/controls/Icon';
import { CodeView, faultIn } from '../editor/CodeView';
import { useCodeLoader } from '../editor/useCodeLoader';
import type { Planned } from './usePlan';
import type { StepRuns } from './useStepRuns';
import '../editor/editor.css';

interface Props extends Omit<Planned, 'plan'>, Pick<StepRuns, 'training' | 'failure'> {
  /** The code to start from. */
  lines: string[];
  /** What the student has made of it, if anything. */
  edited?: string;
  onChange: (source: string) => void;
}

/** The method that a step has the student write. None of it runs until they press the button. */
export default function OwnCode({ lines, edited, onChange, plugin, setPlugin, training, failure }: Props): JSX.Element {
  const starter = lines.join('\n');
  const source = edited ?? starter;
  const code = codeIn(source);
  const { load, cancel, isLoading, refusal } = useCodeLoader(code);
  const run = (): void => void load(setPlugin);
  const [isCurrent, isTraining] = [plugin?.source === code.source, training.mode !== 'finished'];
  const message = refusal ?? (isCurrent ? failure : undefined);
  function status(): string {
    if (isLoading) return 'Loading the code…';
    if (!isCurrent) return 'No results of this code are shown.';
    return isTraining
      ? 'It is training. If that stands still, the code may have an endless loop.'
      : 'The results are of this code.';
  }
  return (
    <div className="own-code">
      <CodeView
        label="Your code"
        source={source}
        onChange={onChange}
        onRun={run}
        fault={message ? faultIn(message, code.name) : undefined}
      />
      <div className="row wrap">
        <button className={isCurrent ? undefined : 'primary'} onClick={run}>
          <Icon name="play" /> Run the code
        </button>
        <button disabled={!isLoading && !(plugin && isTraining)} onClick={() => (cancel(), setPlugin())}>
          Stop the code
        </button>
        <button disabled={source === starter} onClick={() => confirm('Throw away your changes?') && onChange(starter)}>
          Start again
        </button>
      </div>
      <Alert text={message} />
      {!message && <p className="help">{status()} Ctrl+Enter runs it, and Escape and then Tab leaves it.</p>}
    </div>
  );
}
