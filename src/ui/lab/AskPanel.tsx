import { useState, type JSX } from 'react';
import type { GraphDataset } from '../../data/graph';
import { runKey } from '../../experiment/runs';
import type { Series } from '../../experiment/series';
import { scoreScale } from '../plots/colours';
import { shortName } from '../words';
import { answerOf } from './probe-client';
import { useProbe } from './useProbe';

interface Props {
  all: Series[];
  titles: string[];
  dataset?: GraphDataset;
}

const byReciprocal = scoreScale([0, 1]);

export function AskPanel({ all, titles, dataset }: Props): JSX.Element {
  const [fact, setFact] = useState(0);
  const records = all.map(([first]) => first);
  const isAnswerable = records.some(({ snapshots }) => snapshots.length > 0);
  const key = isAnswerable
    ? `${fact}/${records.map(({ spec, snapshots }) => runKey(spec) + snapshots.length).join()}`
    : undefined;
  const { value: rows, failure } = useProbe(key, () =>
    Promise.all(records.map(async (record, i) => ({ title: titles[i], ...(await answerOf(record, fact, dataset)) }))),
  );
  const taskNames = records.find(({ outline }) => outline)?.outline?.taskNames ?? [];
  const [subject, relation, object] = rows?.[0].words ?? [];

  return (
    <section className="card ask">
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
            {subject} · {relation} · <b>?</b> <span className="muted">True answer:</span> <b>{object}</b>
          </p>
          <div className="ranks">
            <table aria-label="The true answer's rank after each task">
              <thead>
                <tr>
                  <th scope="col">Its rank after</th>
                  {taskNames.map((name, task) => (
                    <th key={task} scope="col" title={name}>
                      {shortName(name, task + 1)}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map(({ title, afterEachTask }) => (
                  <tr key={title}>
                    <th scope="row" title={title}>
                      {title}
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
