import { useState, type JSX } from 'react';
import { count } from '../../../core/text';
import { handInCsv } from '../../../teaching/classroom/hand-in-file';
import { ofKind } from '../../../teaching/classroom/roster';
import { Alert } from '../../components/controls/Alert';
import { Dialog } from '../../components/controls/Dialog';
import { TextInput } from '../../components/controls/inputs';
import { download } from '../../services/download';
import { handInRows, resetSitting, sitting, updateSitting, useSitting } from '../../services/sitting';
import { usePage } from '../../state';
import { progressIn, type Progress } from '../lessons/work';
import { EarlierSittings } from './EarlierSittings';

/** What is still to do in the assignment that is open. */
function warningOf(progress: Progress[]): string {
  const numbered = (state: Progress, words: string): string[] => {
    const numbers = progress.flatMap((each, i) => (each === state ? i + 1 : []));
    return numbers.length > 0 ? [`${words}: question${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')}.`] : [];
  };
  return [...numbered('open', 'Not answered'), ...numbered('unmet', 'Not shown to meet every check')].join(' ');
}

export default function HandInDialog({ onClose }: { onClose: () => void }): JSX.Element {
  useSitting();
  const { name, studentId = '', note } = sitting();
  const [saved, setSaved] = useState<string>();
  const material = usePage(({ position }) => position?.lesson);
  const progress = material ? progressIn(material, sitting()) : [];
  const rows = handInRows();
  const runs = new Set(ofKind(rows, 'run').map(({ run }) => run)).size;

  const save = (): void => {
    const file = `hand-in-${name.trim().replace(/[^\p{L}\p{N}]+/gu, '-')}.csv`;
    updateSitting({ firstSavedAs: sitting().firstSavedAs ?? name.trim() });
    download(file, handInCsv(handInRows()));
    setSaved(file);
  };
  const restart = (): void => {
    if (!confirm('Start a new sitting? What you have done so far will not be in later hand-ins.')) return;
    resetSitting();
    location.reload();
  };
  return (
    <Dialog title="Hand in" onClose={onClose}>
      <p>
        One CSV with your name and this sitting&apos;s <b>{count(runs, 'finished run')}</b>,{' '}
        <b>{count(ofKind(rows, 'answer').filter(({ answer }) => answer).length, 'answer')}</b> and{' '}
        <b>{count(ofKind(rows, 'prediction').length, 'prediction')}</b>. Nothing is sent: give the file to your teacher.
      </p>
      <Alert text={warningOf(progress)} />
      <label className="stacked">
        Your name
        <TextInput label="Your name" maxLength={100} value={name} onChange={(next) => updateSitting({ name: next })} />
      </label>
      <label className="stacked">
        Your student number or university email, for the gradebook
        <input
          type="text"
          maxLength={100}
          value={studentId}
          onChange={({ target }) => updateSitting({ studentId: target.value })}
        />
      </label>
      <label className="stacked">
        {progress.length > 0
          ? 'A note for your teacher. Answers go in their questions, and not here.'
          : 'Your answers or notes, if you have any'}
        <textarea
          rows={5}
          maxLength={10_000}
          value={note}
          onChange={({ target }) => updateSitting({ note: target.value })}
        />
      </label>
      <div className="row wrap">
        <button className="primary" disabled={name.trim() === ''} onClick={save}>
          Save the file
        </button>
        <button onClick={restart}>Start a new sitting</button>
        <span role="status">{saved && `${saved} is in your downloads.`}</span>
      </div>
      <EarlierSittings />
    </Dialog>
  );
}
