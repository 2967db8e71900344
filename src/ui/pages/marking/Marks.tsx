import { useMemo, type JSX } from 'react';
import { count } from '../../../core/text';
import type { GivenFile } from '../../../io/sources';
import { WRITTEN, writtenLine } from '../../../persistence/written';
import type { Assignment } from '../../../teaching/assignments/schema';
import type { HandIn } from '../../../teaching/classroom/hand-in-file';
import { builtInFile } from '../../../teaching/course/course';
import { ANSWERS_FILE, checkHandMarks, readHandMarks, waitingIn } from '../../../teaching/marking/by-hand';
import { readClassList } from '../../../teaching/marking/class-list';
import { filesOf, notesOf, type Marking } from '../../../teaching/marking/files';
import { assignmentsAnswered, submissionsOf } from '../../../teaching/marking/submissions';
import { Alert } from '../../components/controls/Alert';
import { FilePicker } from '../../components/controls/FilePicker';
import { Checkbox } from '../../components/controls/inputs';
import { download, downloadZip } from '../../services/download';
import { showingErrors, showSuccess } from '../../services/messages';
import { openForMarking } from '../open-files';
import { ByQuestion } from './ByQuestion';
import { addHandMarks, useChecking, useGiven, useHandMarks } from './marking';
import { MarksTable } from './MarksTable';
import { useMarked } from './useMarked';
import './marking.css';

const pickAssignment = showingErrors(([file]: GivenFile[]) => openForMarking(file));
const pickList = showingErrors(async ([file]: GivenFile[]) => useGiven.setState({ list: await readClassList(file) }));

function Results({ marking }: { marking: Marking }): JSX.Element {
  const { assignment, all, byHand, list } = marking;
  // They do not depend on the marks, and matching a long class list would slow the typing of those.
  const notes = useMemo(() => notesOf({ assignment, all, list, byHand: {} }), [assignment, all, list]);
  const waiting = waitingIn(all, byHand).length;
  const files = (): Record<string, string> => (checkHandMarks(all, byHand), filesOf(marking));
  const save = (name: string): (() => void) => showingErrors(() => download(name, files()[name]));
  const takeMarks = showingErrors(async ([file]: GivenFile[]) => {
    const more = await readHandMarks(file, all);
    checkHandMarks(all, more);
    const rivals = Object.keys(more).filter((id) => (byHand[id]?.marks ?? more[id]?.marks) !== more[id]?.marks);
    if (rivals.length > 0 && !confirm(`Replace ${count(rivals.length, 'mark')} that you typed here?`)) return;
    addHandMarks(more);
    showSuccess(`Marks or comments were taken for ${count(Object.keys(more).length, 'answer')}.`);
  });
  // With the list of what the lab wrote, the command can go on in the same folder.
  const saveAll = showingErrors(() => {
    const own = files();
    const written = Object.entries(own).map(([name, text]) => writtenLine(name, text));
    return downloadZip(`${assignment.id}-marks.zip`, { ...own, [WRITTEN]: written.join('') });
  });
  return (
    <>
      <section className="card marking-summary">
        <p role="status">
          {waiting > 0
            ? `${count(waiting, 'answer')} to mark, below. Until then, the gradebooks leave those students out.`
            : 'Every answer is marked.'}
        </p>
        <div className="row wrap">
          <button onClick={save('canvas.csv')}>Gradebook for Canvas</button>
          <button onClick={save('moodle.csv')}>Gradebook for Moodle</button>
          <button className={waiting > 0 ? undefined : 'primary'} onClick={saveAll}>
            Everything, with the feedback
          </button>
          <FilePicker onPick={takeMarks}>Take marks from {ANSWERS_FILE}</FilePicker>
        </div>
      </section>
      {notes.length > 0 && (
        <section className="card" aria-label="To look at">
          <h3>To look at</h3>
          <ul>
            {notes.map((note, i) => (
              <li key={i}>{note}</li>
            ))}
          </ul>
        </section>
      )}
      <MarksTable marking={marking} />
      <ByQuestion all={all} byHand={byHand} />
    </>
  );
}

function OfAssignment({ handIns, assignment }: { handIns: HandIn[]; assignment: Assignment }): JSX.Element {
  const submissions = useMemo(() => submissionsOf(handIns, assignment), [handIns, assignment]);
  const [{ list }, { byHand, isUnstored }] = [useGiven(), useHandMarks()];
  const { allowedFor, everyRun } = useChecking();
  const { done, all, failure } = useMarked(submissions, assignment, allowedFor === handIns, everyRun);
  return (
    <>
      <section className="card marking-summary">
        <div className="row wrap">
          <h3>{assignment.title}</h3>
          <FilePicker onPick={pickAssignment}>Another assignment</FilePicker>
          <FilePicker onPick={pickList}>
            {list ? `Class list: ${count(list.length, 'person', 'people')}` : 'Add the class list'}
          </FilePicker>
          {list && <button onClick={() => useGiven.setState({ list: undefined })}>Remove the list</button>}
        </div>
        {assignment.questions.some(({ kind }) => kind === 'method') && (
          <Checkbox
            label="Run the students' code, in a sandbox with no network and no access to this browser's storage"
            value={allowedFor === handIns}
            onChange={(isAllowed) => useChecking.setState({ allowedFor: isAllowed ? handIns : undefined })}
          />
        )}
        <Checkbox
          label="Also repeat their runs from the lessons and the Lab"
          value={everyRun}
          onChange={(isOn) => useChecking.setState({ everyRun: isOn })}
        />
        {!all && !failure && (
          <label className="stacked">
            Training their runs again: {done} of {count(submissions.length, 'student')}
            <progress value={done / submissions.length} />
          </label>
        )}
        <Alert text={failure} />
        <Alert
          text={
            isUnstored
              ? `This browser will not store your marks. Save everything, and later take them from ${ANSWERS_FILE}.`
              : undefined
          }
        />
      </section>
      {all && all.length > 0 && <Results marking={{ assignment, all, byHand, list }} />}
    </>
  );
}

export default function Marks({ handIns }: { handIns: HandIn[] }): JSX.Element {
  const answered = useMemo(() => assignmentsAnswered(handIns), [handIns]);
  const { assignment } = useGiven();
  const fits = assignment && (answered.length === 0 || answered.includes(assignment.id));
  if (fits) return <OfAssignment key={assignment.id} handIns={handIns} assignment={assignment} />;
  return (
    <section className="card marking-summary">
      <p>
        These hand-ins answer <b>{answered.join(', ')}</b>
        {assignment && `, and not ${assignment.id}`}. To mark them, give that assignment&apos;s file, which has the
        answer key.
        {answered.some(builtInFile) &&
          " This site has no keys: the built-in ones are in the folder assignments of the lab's package."}
      </p>
      <div className="row">
        <FilePicker className="primary" onPick={pickAssignment}>
          Choose the assignment
        </FilePicker>
      </div>
    </section>
  );
}
