import { useState, type JSX, type ReactNode } from 'react';
import { commonest, groupBy, tally } from '../../../core/arrays';
import { labs } from '../../../experiment/labs';
import { toSpreadsheetCsv } from '../../../io/to-csv';
import type { HandInRow } from '../../../teaching/classroom/hand-in';
import { handInCsv } from '../../../teaching/classroom/hand-in-file';
import { ofKind, rightInWords, studentTable, type Student } from '../../../teaching/classroom/roster';
import { Select, Switch } from '../../components/controls/inputs';
import { NumberTable } from '../../components/controls/Table';
import { Plot } from '../../components/plots/Plot';
import { useStable } from '../../components/useStable';
import { download } from '../../services/download';
import { ACROSS, classFigure, settingsOfRun, type Across } from './class-figure';
import { HandedInCode } from './HandedInCode';

const STUDENT_COLUMNS = ['Runs', 'Predictions right', 'Best in the plot', 'Its settings', 'Answers or notes', 'From'];

const metricOf = ({ metric }: HandInRow): string =>
  labs.all.flatMap(({ metrics }) => Object.entries(metrics)).find(([name]) => name === metric)?.[1] ?? String(metric);
/** Scores compare only within one of these. */
const groupOf = (run: HandInRow): string =>
  `${run.activity}: ${metricOf(run)} on ${run.data}${run.changed ? `, with ${run.changed}` : ''}`;

function questionRows(predictions: HandInRow[]): ReactNode[][] {
  return groupBy(predictions, ({ activity, question }) => `${activity} ${question}`).map((own) => {
    const guesses = [...tally(own.map(({ predicted }) => predicted))].sort((a, b) => b[1] - a[1]);
    const counts = guesses.map(([guess, times]) => `${times} × ${guess}`).join('\n');
    return [own[0].activity, own[0].question, rightInWords(own), counts];
  });
}

/** What the class ran and guessed. */
export function ClassResults({ students }: { students: Student[] }): JSX.Element {
  const all = students.flatMap(({ rows }) => rows);
  const groups = commonest(
    ofKind(all, 'run')
      .filter(({ average }) => average !== undefined)
      .map(groupOf),
  );
  const [chosenGroup, setGroup] = useState<string>();
  const [across, setAcross] = useState<Across>('strategy');
  const group = chosenGroup ?? groups[0];
  const isCompared = (run: HandInRow): boolean => groupOf(run) === group;
  const runs = ofKind(all, 'run').filter(isCompared);
  const yLabel = `Average ${runs[0] ? metricOf(runs[0]) : 'score'}`;
  const figure = useStable(() => classFigure(runs, across, yLabel), [students, group, across]);
  const table = studentTable(students, isCompared);
  const studentRows = table.map((row, i) => [
    row.other_names ? `${row.student} (also handed in as ${row.other_names})` : row.student,
    row.runs,
    rightInWords(ofKind(students[i].rows, 'prediction')),
    row.best_average === undefined ? '–' : Number(row.best_average).toFixed(3),
    settingsOfRun(row),
    row.note,
    row.files,
  ]);
  const questions = questionRows(ofKind(all, 'prediction'));
  const exportTable = (): void =>
    download('students.csv', toSpreadsheetCsv(Object.keys(table[0]), table.map(Object.values)));

  return (
    <>
      <div className="row wrap">
        <button disabled={students.length === 0} onClick={exportTable}>
          Export the table
        </button>
        <button onClick={() => download('class.csv', handInCsv(all))}>Export every row</button>
      </div>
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
        <NumberTable label="Students" columns={['Student', ...STUDENT_COLUMNS]} prose={[4, 5, 6]} rows={studentRows} />
      </div>
      <HandedInCode rows={ofKind(all, 'code')} />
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
    </>
  );
}
