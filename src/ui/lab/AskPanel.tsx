import { useState, type JSX } from 'react';
import type { Dataset } from '../../data/dataset';
import { runKey, streamKey } from '../../experiment/runs';
import { scoreScale } from '../plots/colours';
import { axisNames } from '../words';
import type { Entry } from './entries';
import { answerOf } from './probe-client';
import { useProbe } from './useProbe';

interface Props {
  entries: Entry[];
  dataset?: Dataset;
}

const LONGEST_TITLE = 30;
const byReciprocal = scoreScale([0, 1]);

export function AskPanel({ entries, dataset }: Props): JSX.Element {
  const [fact, setFact] = useState(0);
  // A result on another split or another world has other test facts.
  const asked = entries.filter(({ series }) => streamKey(series[0].spec) === streamKey(entries[0].series[0].spec));
  const records = asked.map(({ series }) => series[0]);
  const isAnswerable = records.some(({ snapshots }) => snapshots.length > 0);
  const key = isAnswerable
    ? `${fact}/${records.map(({ spec, snapshots }) => runKey(spec) + snapshots.length).join()}`
    : undefined;
  const {
    value: rows,
    stale,
    failure,
  } = useProbe(key, () =>
    Promise.all(records.map(async (record, i) => ({ entry: asked[i], ...(await answerOf(record, fact, dataset)) }))),
  );
  const taskNames = records.find(({ outline }) => outline)?.outline?.taskNames ?? [];
  const names = axisNames(taskNames);
  const [subject, relation, object] = rows?.[0].words ?? [];

  return (
    <section className={stale && !isAnswerable ? 'card ask stale' : 'card ask'}>
      <div className="row">
        <h3>Ask the model</h3>
        <button
          className="link"
          disabled={!rows}
          onClick={() => setFact(fact + 1)}
          title="Test facts of the first task, the commonest first"
        >
          Another fact
        </button>
      </div>
      {failure || !rows ? (
        <p className="help">{failure ?? 'Once the first task is learned, one of its facts is followed here.'}</p>
      ) : (
        <>
          <p className="question">
            {subject} · {relation} · <b>?</b>
            <span>
              <span className="muted">True answer:</span> <b>{object}</b>
            </span>
          </p>
          <div className="ranks">
            <table aria-label="The true answer's rank after each task">
              <thead>
                <tr>
                  <th scope="col">Its rank after</th>
                  {taskNames.map((name, task) => (
                    <th key={task} scope="col" title={name}>
                      {names[task]}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map(({ entry: { slot, title, label }, afterEachTask }) => (
                  <tr key={slot}>
                    <th scope="row" title={title}>
                      {title.length > LONGEST_TITLE ? label : title}
                    </th>
                    {taskNames.map((_, task) => {
                      const answer = afterEachTask.at(task);
                      return (
                        <td
                          key={task}
                          style={answer && byReciprocal.paint(1 / answer.rank)}
                          title={answer && `Its first answer: ${answer.favourite}`}
                        >
                          {answer?.rank}
                        </td>
                      );
                    })}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </>
      )}
    </section>
  );
}
