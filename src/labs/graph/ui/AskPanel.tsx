import { useState, type ComponentProps, type JSX } from 'react';
import type { Lab } from '../../../experiment/lab';
import { runKey, streamKey } from '../../../experiment/runs';
import { Dialog } from '../../../ui/components/controls/Dialog';
import { Table } from '../../../ui/components/controls/Table';
import { missingWeights, type AskProps } from '../../../ui/components/panels/ProbeCard';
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
  runs: { result: ShownResult; answers: Answer[] }[];
}

const LONGEST_TITLE = 30;

/** In an open world, a fact has no rank before its entities have been seen. */
const rankCell = (answer?: Answer): ComponentProps<'td'> => ({
  className: 'rank',
  style: answer && scoreScale([0, 1]).paint(1 / answer.rank),
  children: answer?.rank === Infinity ? '∞' : answer?.rank,
});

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
  const tasks = axisNames(lab, taskNames).map((name, task) => ({ children: name, title: taskNames[task] }));
  const rows = runs.map(({ result: { title, label }, answers }) => ({
    heading: { children: title.length > LONGEST_TITLE ? label : title, title },
    cells: taskNames.map((_, task) => ({
      ...rankCell(answers.at(task)),
      title: answers.at(task) && `Its first answers: ${answers[task].top.join(', ')}`,
    })),
  }));
  return <Table label="The true answer's rank after each task" columns={['Its rank after', ...tasks]} rows={rows} />;
}

function TopAnswers({ fact, taskNames, runs }: Followed): JSX.Element {
  const marked = (answer: string, i: number): JSX.Element =>
    answer === fact.words[2] ? <mark key={i}>{answer}</mark> : <span key={i}>{answer}</span>;
  const columns = runs.flatMap(({ result }) => [runs.length > 1 ? result.title : 'Its first three answers', 'Rank']);
  const rows = taskNames.map((heading, task) => ({
    heading,
    cells: runs.flatMap(({ answers }) => [{ children: answers.at(task)?.top.map(marked) }, rankCell(answers.at(task))]),
  }));
  return (
    <Table
      className="top-answers"
      label="The top answers after each task"
      columns={['After', ...columns]}
      rows={rows}
    />
  );
}

export function AskPanel({ lab, results, dataset, isRoomy }: AskProps): JSX.Element {
  const [choice, setChoice] = useState<{ place: number; fact?: Fact; stream?: string }>({ place: 0 });
  const [dialog, setDialog] = useState<'find' | 'top'>();
  const close = (): void => setDialog(undefined);
  const spec = results.at(0)?.series[0].spec;
  const stream = spec && streamKey(spec);
  // A result on another split or another world has other test facts.
  const asked = results.filter(({ series }) => streamKey(series[0].spec) === stream);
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
    return { lab, fact, taskNames, runs: asked.map((result, i) => ({ result, answers: answers[i] })) };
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
          {failure ?? missingWeights(...asked) ?? 'Once the first task is learned, one of its facts is followed here.'}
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
          spec={spec}
          dataset={dataset}
          onPick={(fact) => setChoice({ place: 0, fact, stream })}
          onClose={close}
        />
      )}
      {dialog === 'top' && value && (
        <Dialog title={`Top answers to a fact of ${value.fact.taskName}`} onClose={close}>
          <Question {...value.fact} />
          <TopAnswers {...value} />
        </Dialog>
      )}
    </section>
  );
}
