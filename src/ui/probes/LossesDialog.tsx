import type { JSX } from 'react';
import type { Dataset } from '../../data/dataset';
import type { RunRecord } from '../../experiment/record';
import { runKey } from '../../experiment/runs';
import { Dialog } from '../controls/Dialog';
import { NumberTable } from '../controls/NumberTable';
import { count } from '../words';
import { NO_SNAPSHOTS } from './panel';
import { probes } from './probe-client';
import { useProbe } from './useProbe';

interface Props {
  title: string;
  record: RunRecord;
  dataset?: Dataset;
  metric: string;
  after: number;
  on: number;
  onClose: () => void;
}

/** The test examples behind a cell of a matrix that were right when their task was learned, and are wrong there. */
export function LossesDialog({
  title,
  record: { spec, snapshots, outline },
  dataset,
  metric,
  after,
  on,
  onClose,
}: Props): JSX.Element {
  const [learned, latest] = [on, after].map((task) => snapshots.at(task - 1));
  const [tested, trained] = [on, after].map((task) => outline?.taskNames[task - 1]);
  const { value, failure } = useProbe(latest && [runKey(spec), after, on].join(), async () =>
    learned && latest ? probes(dataset).losses(spec, learned, latest, metric) : undefined,
  );
  const isGraph = spec.lab !== 'social-events';
  return (
    <Dialog title={`What was lost of ${tested} by the end of ${trained}`} onClose={onClose}>
      <p role="status">
        {failure ??
          (value
            ? `Of ${count(value.tested, 'test event')}, ${value.lost.toLocaleString('en')} had the true answer first when ${tested} was learned, and no longer do. ${value.gained.toLocaleString('en')} went the other way.`
            : latest
              ? 'Asking the model…'
              : NO_SNAPSHOTS)}{' '}
        <span className="muted">
          {title}, seed {spec.seed}.
        </span>
      </p>
      {value && value.worst.length > 0 && (
        <NumberTable
          label="Lost facts"
          columns={isGraph ? ['Fact', 'Times lost', 'Its rank now'] : ['Event, and its true answers']}
          rows={value.worst.map(({ words, events, now }) => (isGraph ? [words, events, now] : [words]))}
        />
      )}
    </Dialog>
  );
}
