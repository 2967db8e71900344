import type { JSX } from 'react';
import { count } from '../../../core/text';
import type { Dataset } from '../../../datasets/dataset';
import { labOf, nounOf } from '../../../experiment/labs';
import { runKey } from '../../../experiment/runs';
import { viewsOf } from '../../../labs/views';
import type { LossProbes } from '../../../runtime/losses';
import { Dialog } from '../../components/controls/Dialog';
import { NumberTable } from '../../components/controls/Table';
import { NO_SNAPSHOTS } from '../../components/panels/ProbeCard';
import type { ShownResult } from '../../components/shown-results';
import { useProbe } from '../../components/useProbe';
import { probes } from '../../services/probe-client';

interface Props {
  result: ShownResult;
  dataset?: Dataset;
  metric: string;
  cell: { after: number; on: number };
  onClose: () => void;
}

/** The test examples behind a cell of a matrix that were right when their task was learned, and are wrong there. */
export function LossesDialog({ result, dataset, metric, cell: { after, on }, onClose }: Props): JSX.Element {
  const [{ spec, snapshots, outline }] = result.series;
  const [learned, latest] = [on, after].map((task) => snapshots.at(task - 1));
  const [tested, trained] = [on, after].map((task) => outline?.taskNames[task - 1]);
  const { value, failure } = useProbe(latest && [runKey(spec), after, on].join(), async () =>
    learned && latest ? probes<LossProbes>(spec, dataset).losses(learned, latest, metric) : undefined,
  );
  const { lossColumns = [] } = viewsOf(spec);
  const summary =
    value &&
    `Of ${count(value.tested, `test ${nounOf(labOf(spec))}`)}, ${value.lost.toLocaleString('en')} had the true answer first when ${tested} was learned, and no longer do. ${value.gained.toLocaleString('en')} went the other way.`;
  return (
    <Dialog title={`What was lost of ${tested} by the end of ${trained}`} onClose={onClose}>
      <p role="status">
        {failure ?? summary ?? (latest ? 'Asking the model…' : NO_SNAPSHOTS)}{' '}
        <span className="muted">{`${result.title}, seed ${spec.seed}.`}</span>
      </p>
      {value && value.worst.length > 0 && (
        <NumberTable
          label="Lost facts"
          columns={lossColumns}
          rows={value.worst.map(({ words, events, now }) => [words, events, now].slice(0, lossColumns.length))}
        />
      )}
    </Dialog>
  );
}
