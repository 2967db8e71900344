import type { JSX } from 'react';
import { totalOf } from '../../../teaching/assignments/assignment';
import { marksFor, totalFor } from '../../../teaching/marking/by-hand';
import { feedbackFiles, type Marking } from '../../../teaching/marking/files';
import { NumberTable } from '../../components/controls/Table';
import { download } from '../../services/download';

export function MarksTable({ marking }: { marking: Marking }): JSX.Element {
  const { assignment, all, byHand } = marking;
  const save = (student: number): void => {
    const [path, page] = feedbackFiles(marking)[student];
    download(path.replace(/.*\//, ''), page);
  };
  const rows = all.map((marked, i) => [
    marked.submission.label,
    ...marked.answers.map((answer) => marksFor(answer, byHand) ?? '?'),
    totalFor(marked, byHand) ?? '?',
    <button
      key="feedback"
      className="link"
      aria-label={`Save the feedback for ${marked.submission.label}`}
      onClick={() => save(i)}
    >
      Save
    </button>,
  ]);
  const columns = [
    'Student',
    ...assignment.questions.map((_, i) => String(i + 1)),
    `Total, of ${totalOf(assignment)}`,
    'Feedback',
  ];
  return (
    <div className="card scrolls" tabIndex={0}>
      <NumberTable label="Marks" columns={columns} rows={rows} />
    </div>
  );
}
