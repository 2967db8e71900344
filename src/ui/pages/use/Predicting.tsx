import { useState, type JSX } from 'react';
import { InputError } from '../../../core/errors';
import { kindOf, type Answer, type Prediction, type Query } from '../../../core/prediction';
import { capitalised, count } from '../../../core/text';
import { runKey } from '../../../experiment/runs';
import type { GivenFile } from '../../../io/sources';
import { viewsOf } from '../../../labs/views';
import { storedModel, USUAL_TOP } from '../../../library/trained';
import { keysOf } from '../../../persistence/archive';
import { answersCsv, eventInWords } from '../../../results/answers';
import { Alert } from '../../components/controls/Alert';
import { FilePicker } from '../../components/controls/FilePicker';
import { Select } from '../../components/controls/inputs';
import { NumberTable } from '../../components/controls/Table';
import { NO_SNAPSHOTS, seedNote, useResultPicker } from '../../components/panels/ProbeCard';
import { useProbe } from '../../components/useProbe';
import { download } from '../../services/download';
import { pool } from '../../services/pool';
import { withReader } from '../../services/reader';
import { archive } from '../../services/storage';
import type { UseProps } from './shared';

const MOST_SHOWN = 5;

function Answers({ prediction: { asked, answers }, where }: { prediction: Prediction; where?: string }): JSX.Element {
  const rowOf = (answer: Answer): (string | JSX.Element)[] => [
    String(answer[kindOf(answer)]),
    <>
      <meter aria-hidden value={answer.probability ?? answer.similarity} />{' '}
      {Number(answer.probability ?? answer.similarity).toFixed(3)}
    </>,
    ...(answer.evidence ? [answer.evidence.map(eventInWords).join('\n') || 'They have not met.'] : []),
  ];
  const columns = [
    'similarity' in answers[0] ? 'Similarity' : 'Probability',
    ...(answers[0].evidence ? ['Past events between them'] : []),
  ];
  return (
    <section className="answers">
      <h4>{[where, asked].filter(Boolean).join(': ')}</h4>
      {[...new Set(answers.map(kindOf))].map((kind) => (
        <NumberTable
          key={kind}
          label={`The likeliest ${kind}`}
          columns={[capitalised(kind), ...columns]}
          rows={answers.filter((answer) => kind in answer).map(rowOf)}
          prose={[0, 2]}
        />
      ))}
    </section>
  );
}

type Asked = { query?: Query; files?: GivenFile[] | Promise<GivenFile[]> };

interface Asking {
  /** The same may be asked twice, so each time is counted. */
  asking?: Asked & { turn: number };
  ask: (next: Asked) => void;
}

export function useAsking(): Asking {
  const [asking, setAsking] = useState<Asking['asking']>();
  return { asking, ask: (next) => setAsking((last) => ({ ...next, turn: (last?.turn ?? 0) + 1 })) };
}

export function Predicting({
  setup: { experiment, dataset, keys },
  results,
  asking,
  ask,
}: UseProps & Asking): JSX.Element {
  const [result = results[0], picker] = useResultPicker('The model to ask', results);
  const [{ spec, snapshots, tasksDone, outline, failure: unfinished }] = result.series;
  const { Form, files: fileHint } = viewsOf(experiment).querying ?? {};
  const [chosenTask, setTask] = useState('1');
  const task = spec.settings.scenario === 'task' ? chosenTask : undefined;

  const { value, stale, failure } = useProbe(
    asking && [asking.turn, result.id, runKey(spec), task].join(),
    async () => {
      const model =
        snapshots[tasksDone - 1] ?? (await storedModel(archive.runs, (keys ?? keysOf([spec]))[spec.id], spec));
      if (unfinished ?? !model) throw new InputError(unfinished ?? NO_SNAPSHOTS);
      const [files, query] = [await asking?.files, asking?.query ?? {}];
      const given = files
        ? await withReader(new AbortController().signal, (reader) => reader.readQueries(files, spec, dataset))
        : [query];
      const queries = given.map((each) => ({ ...each, task: each.task || task }));
      return { queries, predictions: await pool.predict(spec, model, queries, USUAL_TOP, dataset) };
    },
  );
  const { queries = [], predictions = [] } = (!failure && value) || {};
  const taskNames = Object.fromEntries((outline?.taskNames ?? []).map((name, i) => [i + 1, name]));
  const notices = new Set(predictions.flatMap((prediction) => prediction.notices));

  return (
    <>
      <div className="row wrap">
        {picker}
        {task && <Select label="The task" value={task} choices={taskNames} onChange={setTask} />}
        <FilePicker onPick={(files) => ask({ files })}>Ask about files</FilePicker>
        <span className="help">
          Choose or drop {fileHint}.{seedNote([result])}
        </span>
      </div>
      {Form && <Form spec={spec} dataset={dataset} onQuery={(query) => ask({ query })} />}
      <Alert className="outcome warning" text={failure} />
      <div className={stale ? 'predictions stale' : 'predictions'} aria-busy={Boolean(asking) && stale}>
        {notices.size > 0 && <p className="help">{[...notices].join(' ')}</p>}
        {predictions.length > 1 && (
          <button onClick={() => download('answers.csv', answersCsv(queries, predictions))}>
            Save the answers to all {count(predictions.length, 'query', 'queries')}
          </button>
        )}
        {predictions.slice(0, MOST_SHOWN).map((prediction, i) => (
          <Answers key={i} prediction={prediction} where={queries[i].where} />
        ))}
      </div>
    </>
  );
}
