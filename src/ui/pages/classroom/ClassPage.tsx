import { lazy, Suspense, useMemo, useState, type JSX } from 'react';
import { count } from '../../../core/text';
import type { HandInBatch } from '../../../teaching/classroom/hand-in-file';
import { rosterOf } from '../../../teaching/classroom/roster';
import { assignmentsAnswered } from '../../../teaching/marking/submissions';
import { FilePicker } from '../../components/controls/FilePicker';
import { Switch } from '../../components/controls/inputs';
import { useGiven } from '../marking/marking';
import { openFiles, useOpenFiles } from '../open-files';
import { ClassResults } from './ClassResults';

const Marks = lazy(() => import('../marking/Marks'));

const VIEWS = { marks: 'Marks', results: 'Runs and guesses' };

function close(): void {
  useOpenFiles.setState({ handIns: undefined });
  useGiven.setState({ assignment: undefined });
}

export default function ClassPage({ batch: { handIns, refusals } }: { batch: HandInBatch }): JSX.Element {
  const students = useMemo(() => rosterOf(handIns), [handIns]);
  const hasAnswers = useMemo(() => assignmentsAnswered(handIns).length > 0, [handIns]);
  const hasMarks = useGiven().assignment !== undefined || hasAnswers;
  const [view, setView] = useState<keyof typeof VIEWS>('marks');
  const showsMarks = hasMarks && view === 'marks';
  return (
    <main className="study class-results">
      <header className="row wrap">
        <h2>The class: {showsMarks ? count(handIns.length, 'hand-in') : count(students.length, 'student')}</h2>
        {hasMarks && <Switch label="View" value={view} choices={VIEWS} onChange={setView} />}
        <FilePicker onPick={openFiles}>Add hand-ins</FilePicker>
        <button onClick={close}>Close</button>
      </header>
      {refusals.length > 0 && (
        <div className="card refusal" role="alert">
          {count(refusals.length, 'file')} could not be read:
          <ul>
            {refusals.map((refusal) => (
              <li key={refusal}>{refusal}</li>
            ))}
          </ul>
        </div>
      )}
      <Suspense>{showsMarks ? <Marks handIns={handIns} /> : <ClassResults students={students} />}</Suspense>
    </main>
  );
}
