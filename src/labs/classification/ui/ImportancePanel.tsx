import type { JSX } from 'react';
import { percent } from '../../../core/text';
import {
  missingWeights,
  ProbeCard,
  seedNote,
  useResultPicker,
  type PanelProps,
} from '../../../ui/components/panels/ProbeCard';
import { PictureCanvas } from './canvas';
import { firstRun, latestOf, useSnapshotProbe, WAITING } from './live';

const MOST_INPUTS = 10;

export function ImportancePanel({ heading, results, dataset }: PanelProps): JSX.Element {
  const [result, picker] = useResultPicker('Strategy whose Fisher information is shown', results);
  const record = firstRun(result);
  const { value, failure, isOld } = useSnapshotProbe(record, latestOf(record), dataset, async (remote, at) => ({
    ...(await remote.importance(at)),
    task: record?.outline?.taskNames[at.task - 1],
  }));
  const most = value?.inputs[0].value ?? 0;
  const meaning = value?.picture
    ? `The brighter a pixel, the more its weights matter to ${value.task}, and the harder EWC holds them. White is ${most.toExponential(1)}.`
    : `How much each input's weights matter to ${value?.task}, and so how hard EWC holds them.`;
  return (
    <ProbeCard
      heading={heading}
      controls={picker}
      caption={failure ?? missingWeights(result) ?? (value ? meaning + seedNote(results) : WAITING)}
    >
      {value?.picture ? (
        <div className={`square ${isOld ? 'old' : ''}`}>
          <PictureCanvas picture={value.picture} label={`Fisher information of each pixel on ${value.task}`} />
        </div>
      ) : (
        <dl className={`task-scores inputs ${isOld ? 'old' : ''}`}>
          {value?.inputs.slice(0, MOST_INPUTS).map((input, place) => (
            <div key={place}>
              <dt className="ellipsis">{input.name}</dt>
              <dd>
                <i style={{ width: percent(input.value / (most || 1)) }} />
              </dd>
              <dd>{input.value.toExponential(1)}</dd>
            </div>
          ))}
        </dl>
      )}
    </ProbeCard>
  );
}
