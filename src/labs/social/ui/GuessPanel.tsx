import { useEffect, useState, type JSX } from 'react';
import { runKey } from '../../../experiment/runs';
import { Select } from '../../../ui/components/controls/Select';
import { missingWeights, type AskProps } from '../../../ui/components/panels/panel';
import { titlesOf } from '../../../ui/components/shown-results';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import { axisNames } from '../../../ui/services/words';
import type { SocialProbes } from '../probes';
import { SocietyDialog } from './SocietyDialog';

const FIRST_EVENTS = ['student takes course', 'teacher takes course'];
const TYPING_PAUSE_MS = 350;

/** Two events of the person's own, followed through a run. */
export function GuessPanel({ lab, entries, dataset }: AskProps): JSX.Element {
  const [typed, setTyped] = useState(FIRST_EVENTS);
  const [settled, setSettled] = useState(typed);
  const [slot, setSlot] = useState<string>();
  const [showsWords, setShowsWords] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const entry = entries.find((other) => other.slot === slot) ?? entries.at(-1);
  const record = entry?.series[0];
  const texts = settled.map((text) => text.trim()).filter(Boolean);
  const key =
    record?.snapshots.length && texts.length > 0
      ? JSON.stringify([runKey(record.spec), record.snapshots.length, settled])
      : undefined;
  const { value, failure } = useProbe(
    key,
    async () =>
      record && {
        asked: settled,
        ...(await probes<SocialProbes>(record.spec, dataset).guess(record.snapshots, texts)),
      },
  );
  const taskNames = record?.outline?.taskNames ?? [];
  const unknown = [...new Set(value?.unknown.flat())];
  const note =
    failure ??
    missingWeights(entry ? [entry] : []) ??
    (unknown.length > 0 ? `EventGRU has no word for: ${unknown.join(', ')}.` : undefined);

  const cell = (task: number, column: number): JSX.Element => {
    const found = value?.asked[column].trim() ? value.afterEachTask.at(task) : undefined;
    const place = column === 1 && value?.asked[0].trim() ? 1 : 0;
    const [intents, reactions] = [found?.intents[place] ?? [], found?.reactions[place] ?? []];
    return (
      <td
        key={column}
        title={found && `Likeliest intents: ${intents.join('; ')}\nLikeliest reactions: ${reactions.join('; ')}`}
      >
        <span>{intents[0]}</span>
        <i>{reactions[0]}</i>
      </td>
    );
  };

  return (
    <section className="card ask guess">
      <div className="row key">
        <h3>Why, and how it felt</h3>
        <Select label="Strategy asked" value={entry?.slot ?? ''} choices={titlesOf(entries)} onChange={setSlot} />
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
      <div className="ranks" tabIndex={0} role="group" aria-label="Answers">
        <table aria-label="The likeliest intent and reaction after each task">
          <thead>
            <tr>
              <th scope="col">after</th>
              {typed.map((text, column) => (
                <th key={column} scope="col">
                  <input
                    type="text"
                    aria-label={`${column === 0 ? 'First' : 'Second'} event`}
                    placeholder="Type an event"
                    maxLength={300}
                    value={text}
                    onChange={({ target }) => setTyped(typed.with(column, target.value))}
                  />
                </th>
              ))}
              <th scope="col" title="The similarity of the two events: the cosine of their h_C, from −1 to 1.">
                alike
              </th>
            </tr>
          </thead>
          <tbody>
            {axisNames(lab, taskNames).map((name, task) => (
              <tr key={task}>
                <th scope="row" title={taskNames[task]}>
                  {name}
                </th>
                {[0, 1].map((column) => cell(task, column))}
                <td>{value?.afterEachTask.at(task)?.similarity?.toFixed(2).replace('-', '−')}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {note && <p className="help">{note}</p>}
      {showsWords && <SocietyDialog onClose={() => setShowsWords(false)} />}
    </section>
  );
}
