import type { JSX } from 'react';
import { count } from '../../../core/text';
import type { Dataset } from '../../../datasets/dataset';
import { strategyOfRun } from '../../../experiment/strategies';
import type { RunRecord, Snapshot } from '../../../results/record';
import {
  missingWeights,
  ProbeCard,
  seedNote,
  useResultPicker,
  type PanelProps,
} from '../../../ui/components/panels/ProbeCard';
import { ShownExample } from './canvas';
import { firstRun, formOf, useSnapshotProbe } from './live';
import { SurfacePlot } from './SurfacePlot';

interface Props {
  record: RunRecord;
  snapshot: Snapshot;
  dataset?: Dataset;
}

function Scattered({ record, snapshot, dataset }: Props): JSX.Element {
  const { value } = useSnapshotProbe(record, snapshot, dataset, (remote, at) => remote.surface(at));
  return <SurfacePlot surface={value} only="replayed" label="The points that are replayed" />;
}

function Tiles({ record, snapshot, dataset }: Props): JSX.Element {
  const { value = [], failure } = useSnapshotProbe(record, snapshot, dataset, (remote, at) => remote.replayed(at));
  return (
    <ul className={`replayed ${formOf(dataset, record.spec)}`} aria-label="The examples that are replayed" tabIndex={0}>
      {failure}
      {value.map(({ shown, label }, place) => (
        <li key={place} className="tile" title={typeof shown === 'string' ? `${shown}: ${label}` : label}>
          <ShownExample shown={shown} label={label} />
          <b className="ellipsis">{label}</b>
        </li>
      ))}
    </ul>
  );
}

function captionFor(snapshot?: Snapshot): string {
  if (!snapshot) return 'It appears when a task has been learned.';
  if (snapshot.samples)
    return `What the generator makes up after task ${snapshot.task}, each labelled with the model's answer. None is stored.`;
  const { length } = snapshot.stored;
  return length > 0
    ? `From the ${count(length, 'example')} that the buffer holds after task ${snapshot.task}.`
    : 'This strategy replays nothing.';
}

/** What the buffer holds, or what the generator makes. Either changes only when a task ends. */
export function MemoryPanel({ heading, results, dataset }: PanelProps): JSX.Element {
  const withMemory = results.findLast(({ series }) =>
    strategyOfRun(series[0].spec).methods.some(({ kind }) => kind === 'memory'),
  );
  const [result, picker] = useResultPicker('Strategy whose memory is shown', results, withMemory);
  const record = firstRun(result);
  const snapshot = record?.snapshots.at(-1);
  const View = formOf(dataset, record?.spec) === 'plane' ? Scattered : Tiles;
  return (
    <ProbeCard
      heading={heading}
      controls={picker}
      caption={missingWeights(result) ?? captionFor(snapshot) + seedNote(results)}
    >
      {record && snapshot ? <View {...{ record, snapshot, dataset }} /> : <div />}
    </ProbeCard>
  );
}
