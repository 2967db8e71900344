import { useState, type JSX } from 'react';
import { capitalised, percent } from '../../../core/text';
import type { Profile } from '../../../datasets/profile';
import { Switch } from '../../components/controls/inputs';
import { NumberTable, Table } from '../../components/controls/Table';
import { scoreScale } from '../../components/plots/colours';

const MOST_TASKS_WITH_NUMBERS = 13;

const figure = (amount: number): string => amount.toLocaleString('en');

export function TaskTable({ profile: { tasks, notices }, cut }: { profile: Profile; cut: string }): JSX.Element {
  return (
    <section className="card">
      <h3>Tasks</h3>
      <p className="muted">{[cut, ...notices.slice(0, 3)].join(' ')}</p>
      <div className="rows" tabIndex={0} role="region" aria-label="Tasks">
        <NumberTable
          label="Tasks"
          columns={['Task', 'Training', 'Validation', 'Test']}
          rows={tasks.map(({ name, train, valid, test }, i) => [
            <>
              <span className="muted">{i + 1}.</span> {name}
            </>,
            ...[train, valid, test].map(figure),
          ])}
        />
      </div>
    </section>
  );
}

export function Overlap({ profile: { tasks, overlaps, overlapNotes } }: { profile: Profile }): JSX.Element {
  const kinds = Object.keys(overlaps);
  const [kind, setKind] = useState(kinds[0]);
  const scale = scoreScale([0, 1]);
  const isSmall = tasks.length <= MOST_TASKS_WITH_NUMBERS;
  const numbers = tasks.map(({ name }, i) => ({ children: i + 1, title: name }));
  const rows = overlaps[kind].map((shares, i) => ({
    heading: isSmall ? numbers[i] : undefined,
    cells: shares.map((share, j) => ({
      style: i === j ? undefined : scale.paint(share),
      title: `${tasks[i].name} has ${percent(share)} of the ${kind} of ${tasks[j].name}`,
      children: isSmall && i !== j && percent(share),
    })),
  }));
  return (
    <section className="card">
      <div className="row spread">
        <h3>Overlap</h3>
        <Switch
          label="Overlap of"
          value={kind}
          choices={Object.fromEntries(kinds.map((name) => [name, capitalised(name)]))}
          onChange={setKind}
        />
      </div>
      <p className="muted">
        The share of a column's {kind} that the row's task has too. {overlapNotes?.[kind]} The less tasks share, the
        more there is to forget.
      </p>
      <Table
        className="overlap"
        label={`Overlap of ${kind}`}
        columns={isSmall ? ['', ...numbers] : undefined}
        rows={rows}
      />
    </section>
  );
}

export function Busiest({ profile: { busiest } }: { profile: Profile }): JSX.Element {
  const rows = busiest.counts.map(([name, events]) => ({
    heading: { className: 'ellipsis', children: name, title: name },
    cells: [{ children: <div style={{ width: percent(events / busiest.counts[0][1]) }} /> }, figure(events)],
  }));
  return (
    <section className="card">
      <h3>{busiest.kind}</h3>
      <p className="muted">How often each occurs in the whole dataset.</p>
      <Table className="busiest" label={busiest.kind} rows={rows} />
    </section>
  );
}
