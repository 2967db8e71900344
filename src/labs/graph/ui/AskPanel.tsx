import { useState, type JSX } from 'react';
import type { Lab } from '../../../experiment/lab';
import { runKey, streamKey } from '../../../experiment/runs';
import { Dialog } from '../../../ui/components/controls/Dialog';
import { missingWeights, type AskProps } from '../../../ui/components/panels/panel';
import { scoreScale } from '../../../ui/components/plots/colours';
import type { ShownResult } from '../../../ui/components/shown-results';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import { axisNames } from '../../../ui/services/words';
import type { Answer, Fact, GraphProbes } from '../probes';
import { FactFinder } from './FactFinder';

interface Followed {
  lab: Lab;
  fact: Fact;
  taskNames: string[];
  runs: { entry: ShownResult; answers: Answer[] }[];
}

const LONGEST_TITLE = 30;

/** In an open world, a fact has no rank before its entities have been met. */
const rankInWords = (rank?: number): number | string | undefined => (rank === Infinity ? '∞' : rank);

const paintRank = (rank: number): ReturnType<ReturnType<typeof scoreScale>['paint']> =>
  scoreScale([0, 1]).paint(1 / rank);

function Question({ words: [subject, relation, object] }: Fact): JSX.Element {
  return (
    <p className="question" tabIndex={0}>
      {subject} · {relation} · <b>?</b>
      <span>
        <span className="muted">True answer:</span> <b>{object}</b>
      </span>
    </p>
  );
}

function Ranks({ lab, taskNames, runs }: Followed): JSX.Element {
  return (
    <table aria-label="The true answer's rank after each task">
      <thead>
        <tr>
          <th scope="col">Its rank after</th>
          {axisNames(lab, taskNames).map((name, task) => (
            <th key={task} scope="col" title={taskNames[task]}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {runs.map(({ entry: { slot, title, label }, answers }) => (
          <tr key={slot}>
            <th scope="row" title={title}>
              {title.length > LONGEST_TITLE ? label : title}
            </th>
            {taskNames.map((_, task) => {
              const answer = answers.at(task);
              return (
                <td
                  key={task}
                  style={answer && paintRank(answer.rank)}
                  title={answer && `Its first answers: ${answer.top.join(', ')}`}
                >
                  {rankInWords(answer?.rank)}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function TopAnswers({ fact, taskNames, runs }: Followed): JSX.Element {
  return (
    <table className="top-answers" aria-label="The top answers after each task">
      <thead>
        <tr>
          <th scope="col">After</th>
          {runs.flatMap(({ entry: { slot, title } }) => [
            <th key={slot} scope="col">
              {runs.length > 1 ? title : 'Its first three answers'}
            </th>,
            <th key={`${slot} rank`} scope="col">
              Rank
            </th>,
          ])}
        </tr>
      </thead>
      <tbody>
        {taskNames.map((name, task) => (
          <tr key={task}>
            <th scope="row">{name}</th>
            {runs.flatMap(({ entry: { slot }, answers }) => [
              <td key={slot}>
                {answers
                  .at(task)
                  ?.top.map((answer, i) =>
                    answer === fact.words[2] ? <mark key={i}>{answer}</mark> : <span key={i}>{answer}</span>,
                  )}
              </td>,
              <td key={`${slot} rank`} className="rank" style={answers.at(task) && paintRank(answers[task].rank)}>
                {rankInWords(answers.at(task)?.rank)}
              </td>,
            ])}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function AskPanel({ lab, entries, dataset, isRoomy }: AskProps): JSX.Element {
  const [choice, setChoice] = useState<{ place: number; fact?: Fact; stream?: string }>({ place: 0 });
  const [dialog, setDialog] = useState<'find' | 'top'>();
  const spec = entries.at(0)?.series[0].spec;
  const stream = spec && streamKey(spec);
  // A result on another split or another world has other test facts.
  const asked = entries.filter(({ series }) => streamKey(series[0].spec) === stream);
  const records = asked.map(({ series }) => series[0]);
  const picked = choice.stream === stream ? choice.fact : undefined;
  const isAnswerable = records.some(({ snapshots }) => snapshots.length > 0);
  const key = [
    choice.place,
    picked?.event,
    ...records.map((record, i) => asked[i].title + runKey(record.spec) + record.snapshots.length),
  ].join();

  const { value, failure } = useProbe(isAnswerable ? key : undefined, async (): Promise<Followed> => {
    const facts = picked ? [picked] : await probes<GraphProbes>(records[0].spec, dataset).findFacts('');
    const fact = facts[choice.place % facts.length];
    const answers = await Promise.all(
      records.map((record) => probes<GraphProbes>(record.spec, dataset).ask(record.snapshots, fact.event)),
    );
    const taskNames = records.find(({ outline }) => outline)?.outline?.taskNames ?? [];
    return { lab, fact, taskNames, runs: asked.map((entry, i) => ({ entry, answers: answers[i] })) };
  });

  return (
    <section className={isRoomy ? 'card ask roomy' : 'card ask'}>
      <div className="row wrap">
        <h3>Ask the model</h3>
        <button className="link" disabled={!value} onClick={() => setChoice({ place: choice.place + 1 })}>
          Another
        </button>
        <button className="link" disabled={!value} onClick={() => setDialog('find')}>
          Search
        </button>
        {!isRoomy && (
          <button className="link" disabled={!value} onClick={() => setDialog('top')}>
            Top 3
          </button>
        )}
      </div>
      {failure || !value ? (
        <p className="help">
          {failure ?? missingWeights(asked) ?? 'Once the first task is learned, one of its facts is followed here.'}
        </p>
      ) : (
        <>
          <Question {...value.fact} />
          <div className="ranks" tabIndex={0} role="group" aria-label="Answers">
            {isRoomy ? <TopAnswers {...value} /> : <Ranks {...value} />}
          </div>
        </>
      )}
      {dialog === 'find' && spec && (
        <FactFinder
          {...{ spec, dataset }}
          onPick={(fact) => setChoice({ place: 0, fact, stream })}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'top' && value && (
        <Dialog title={`Top answers to a fact of ${value.fact.taskName}`} onClose={() => setDialog(undefined)}>
          <Question {...value.fact} />
          <TopAnswers {...value} />
        </Dialog>
      )}
    </section>
  );
}
