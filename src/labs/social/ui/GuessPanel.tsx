import { useEffect, useState, type JSX } from 'react';
import { runKey } from '../../../experiment/runs';
import { TextInput } from '../../../ui/components/controls/inputs';
import { Table, type TableCell } from '../../../ui/components/controls/Table';
import { missingWeights, useResultPicker, type AskProps } from '../../../ui/components/panels/ProbeCard';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import { axisNames } from '../../../ui/services/words';
import type { SocialProbes } from '../probes';
import { SocietyDialog } from './SocietyDialog';

const FIRST_EVENTS = ['student takes course', 'teacher takes course'];
const TYPING_PAUSE_MS = 350;

const cosineInWords = (cosine?: number): string => cosine?.toFixed(2).replace('-', '−') ?? '';

/** The model's answers, after each task, for two events that the user types. */
export function GuessPanel({ lab, results, dataset }: AskProps): JSX.Element {
  const [typed, setTyped] = useState(FIRST_EVENTS);
  const [settled, setSettled] = useState(typed);
  const [result, picker] = useResultPicker('Strategy asked', results, results.at(-1));
  const [showsWords, setShowsWords] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const record = result?.series[0];
  const texts = settled.map((text) => text.trim()).filter(Boolean);
  const key =
    record?.snapshots.length && texts.length > 0
      ? JSON.stringify([runKey(record.spec), record.snapshots.length, settled])
      : undefined;
  const { value, failure } = useProbe(key, async () => {
    const guesses = record && (await probes<SocialProbes>(record.spec, dataset).guess(record.snapshots, texts));
    return guesses && { ...guesses, asked: settled };
  });
  const taskNames = record?.outline?.taskNames ?? [];
  const unknown = [...new Set(value?.unknown.flat())];
  const note =
    failure ??
    missingWeights(result) ??
    (unknown.length > 0 ? `EventGRU has no word for: ${unknown.join(', ')}.` : undefined);

  const cell = (task: number, column: number): TableCell => {
    const found = value?.asked[column].trim() ? value.afterEachTask.at(task) : undefined;
    const place = column === 1 && value?.asked[0].trim() ? 1 : 0;
    const [intents, reactions] = [found?.intents[place] ?? [], found?.reactions[place] ?? []];
    return {
      title: found && `Likeliest intents: ${intents.join('; ')}\nLikeliest reactions: ${reactions.join('; ')}`,
      children: (
        <>
          <span className="ellipsis">{intents[0]}</span>
          <i className="ellipsis muted">{reactions[0]}</i>
        </>
      ),
    };
  };
  const inputs = typed.map((text, column) => ({
    children: (
      <TextInput
        label={`${column === 0 ? 'First' : 'Second'} event`}
        placeholder="Type an event"
        maxLength={300}
        value={text}
        onChange={(next) => setTyped(typed.with(column, next))}
      />
    ),
  }));
  const alike = {
    children: 'alike',
    title: 'The similarity of the two events: the cosine of their h_C, from −1 to 1.',
  };
  const rows = axisNames(lab, taskNames).map((name, task) => ({
    heading: { children: name, title: taskNames[task] },
    cells: [cell(task, 0), cell(task, 1), cosineInWords(value?.afterEachTask.at(task)?.similarity)],
  }));
  const isSoFar = value?.afterEachTask.length !== taskNames.length;
  const [plain, trained] = [value?.plainSimilarity, value?.afterEachTask.at(-1)?.similarity].map(cosineInWords);

  return (
    <section className="card ask guess">
      <div className="row key">
        <h3>Why, and how it felt</h3>
        {picker}
        {!dataset && (
          <button
            className="link"
            title="The words that the simulated society knows"
            onClick={() => setShowsWords(true)}
          >
            Its words
          </button>
        )}
      </div>
      <p
        className="likeness"
        role="status"
        title="Cosines, from −1 to 1. The plain encoder is the same one before any training."
      >
        {plain && (
          <>
            Alike: <b>{plain}</b> to the plain encoder, <b>{trained}</b> to the trained one{isSoFar && ', so far'}.
          </>
        )}
      </p>
      <div className="ranks" tabIndex={0} role="group" aria-label="Answers">
        <Table
          label="The likeliest intent and reaction after each task"
          columns={['after', ...inputs, alike]}
          rows={rows}
        />
      </div>
      {note && <p className="help">{note}</p>}
      {showsWords && <SocietyDialog onClose={() => setShowsWords(false)} />}
    </section>
  );
}
