import { useState, type JSX } from 'react';
import type { HistoryEntry } from '../../../persistence/history';
import { TextInput } from '../../components/controls/inputs';
import { changesInWords, stateOf, titleOf } from '../../components/titles';
import { timeInWords } from '../../services/words';

interface Props {
  entries: HistoryEntry[];
  selected: string[];
  onSelect: (ids: string[]) => void;
}

const SHOWN_AT_ONCE = 50;

function matching(entries: HistoryEntry[], search: string): HistoryEntry[] {
  const words = search.toLowerCase().split(/\s+/);
  return entries.filter((entry) => {
    const text = [titleOf(entry), changesInWords(entry.experiment), ...entry.experiment.strategies]
      .join(' ')
      .toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

export function RunList({ entries, selected, onSelect }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const [most, setMost] = useState(SHOWN_AT_ONCE);
  const matches = new Set(matching(entries, search));
  const ticked = new Set(selected);
  // A ticked entry stays listed, since Delete would remove it.
  const found = entries.filter((entry) => matches.has(entry) || ticked.has(entry.id));
  const toggle = (id: string): void =>
    onSelect(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);

  return (
    <section>
      <div className="row">
        <TextInput label="Search the experiments" placeholder="Search" value={search} onChange={setSearch} />
        <button className="link" onClick={() => onSelect([...matches].map(({ id }) => id))}>
          Tick all
        </button>
      </div>
      <ul className="run-list" aria-label="Experiments">
        {found.slice(0, most).map((entry) => (
          <li key={entry.id}>
            <input
              type="checkbox"
              aria-label={`Compare ${titleOf(entry)} ${changesInWords(entry.experiment)}`}
              checked={selected.includes(entry.id)}
              onChange={() => toggle(entry.id)}
            />
            <button onClick={() => onSelect([entry.id])}>
              <b>{titleOf(entry)}</b>
              <span>{changesInWords(entry.experiment)}</span>
              <span>{stateOf(entry)}</span>
              <small className="muted">
                {timeInWords(entry.time)}
                {entry.isImported && ', from a file'}
              </small>
            </button>
          </li>
        ))}
      </ul>
      {found.length > most && <button onClick={() => setMost(most + SHOWN_AT_ONCE)}>Show more</button>}
    </section>
  );
}
