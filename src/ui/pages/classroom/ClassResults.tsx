import { useMemo, useState, type JSX, type ReactNode } from 'react';
import { commonest, tally } from '../../../core/arrays';
import { count } from '../../../core/text';
import { labs } from '../../../experiment/labs';
import type { GivenFile } from '../../../io/sources';
import { toSpreadsheetCsv } from '../../../io/to-csv';
import type { HandInRow } from '../../../teaching/classroom/hand-in';
import { handInCsv, type HandInBatch } from '../../../teaching/classroom/hand-in-file';
import { ofKind, rightInWords, rosterOf, studentTable } from '../../../teaching/classroom/roster';
import { FilePicker } from '../../components/controls/FilePicker';
import { NumberTable } from '../../components/controls/NumberTable';
import { Select, Switch } from '../../components/controls/Select';
import { Plot } from '../../components/plots/Plot';
import { useStable } from '../../components/useStable';
import { download } from '../../services/download';
import { ACROSS, classFigure, recipeOf, type Across } from './class-figure';

interface Props {
  handInBatch: HandInBatch;
  onFiles: (files: GivenFile[]) => void;
  onClose: () => void;
}

const metricOf = ({ metric }: HandInRow): string =>
  labs.all.flatMap(({ metrics }) => Object.entries(metrics)).find(([name]) => name === metric)?.[1] ?? String(metric);
/** Scores compare only within one of these. */
const groupOf = (run: HandInRow): string =>
  `${run.activity}: ${metricOf(run)} on ${run.data}${run.changed ? `, with ${run.changed}` : ''}`;

function questionRows(predictions: HandInRow[]): ReactNode[][] {
  const keyOf = ({ activity, question }: HandInRow): string => `${activity} ${question}`;
  return [...new Set(predictions.map(keyOf))].map((key) => {
    const own = predictions.filter((row) => keyOf(row) === key);
    const guesses = [...tally(own.map(({ predicted }) => predicted))].sort((a, b) => b[1] - a[1]);
    return [
      own[0].activity,
      own[0].question,
      rightInWords(own),
      guesses.map(([guess, times]) => `${times} × ${guess}`).join('\n'),
    ];
  });
}

export default function ClassResults({ handInBatch: { handIns, refusals }, onFiles, onClose }: Props): JSX.Element {
  const students = useMemo(() => rosterOf(handIns), [handIns]);
  const all = students.flatMap(({ rows }) => rows);
  const groups = commonest(ofKind(all, 'run').map(groupOf));
  const [chosenGroup, setGroup] = useState<string>();
  const [across, setAcross] = useState<Across>('strategy');
  const group = chosenGroup ?? groups[0];
  const isCompared = (run: HandInRow): boolean => groupOf(run) === group;
  const runs = ofKind(all, 'run').filter(isCompared);
  const yLabel = `Average ${runs[0] ? metricOf(runs[0]) : 'score'}`;
  const figure = useStable(() => classFigure(runs, across, yLabel), [students, group, across]);
  const table = studentTable(students, isCompared);
  const questions = questionRows(ofKind(all, 'prediction'));

  return (
    <main className="study class-results">
      <header className="row wrap">
        <h2>The class: {count(students.length, 'student')}</h2>
        <FilePicker onPick={onFiles}>Add hand-ins</FilePicker>
        <button
          disabled={students.length === 0}
          onClick={() =>
            download(
              'students.csv',
              toSpreadsheetCsv(
                Object.keys(table[0]),
                table.map((row) => Object.values(row)),
              ),
            )
          }
        >
          Export the table
        </button>
        <button onClick={() => download('class.csv', handInCsv(all))}>Export every row</button>
        <button onClick={onClose}>Close</button>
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
      {groups.length > 0 && (
        <section className="card class-plot">
          <div className="row wrap">
            <Select<string>
              label="Runs to compare"
              value={group}
              choices={Object.fromEntries(groups.map((name) => [name, name]))}
              onChange={setGroup}
            />
            <Switch label="Across" value={across} choices={ACROSS} onChange={setAcross} />
            <span className="muted">A dot is one run, as a student&apos;s file gives it.</span>
          </div>
          <Plot figure={figure} label={`The class's runs in ${group}`} />
        </section>
      )}
      <div className="card scrolls" tabIndex={0}>
        <NumberTable
          label="Students"
          columns={[
            'Student',
            'Runs',
            'Predictions right',
            'Best in the plot',
            'Its settings',
            'Answers or notes',
            'From',
          ]}
          prose={[4, 5, 6]}
          rows={table.map((row, place) => [
            row.other_names ? `${row.student} (also handed in as ${row.other_names})` : row.student,
            ...[row.runs, rightInWords(ofKind(students[place].rows, 'prediction'))],
            ...[
              row.best_average === undefined ? '–' : Number(row.best_average).toFixed(3),
              recipeOf(row),
              row.note,
              row.files,
            ],
          ])}
        />
      </div>
      {questions.length > 0 && (
        <div className="card scrolls" tabIndex={0}>
          <NumberTable
            label="Predictions"
            columns={['Step', 'Question', 'Right', 'Guesses']}
            prose={[1, 3]}
            rows={questions}
          />
        </div>
      )}
    </main>
  );
}
