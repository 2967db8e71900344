import { useMemo, type JSX } from 'react';
import { count, percent } from '../../../core/text';
import type { Dataset } from '../../../datasets/dataset';
import { runKey } from '../../../experiment/runs';
import { strategyOfRun } from '../../../experiment/strategies';
import type { RunRecord, Snapshot } from '../../../results/record';
import { missingWeights, ProbeCard, useResultPicker, type PanelProps } from '../../../ui/components/panels/ProbeCard';
import { Plot } from '../../../ui/components/plots/Plot';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import { briefName } from '../../../ui/services/words';
import type { GraphProbes, Picture } from '../probes';
import { projectionFigure } from './projection';

const QUICK_TASK_SECONDS = 0.8;

const pictures = new WeakMap<Snapshot, Promise<Picture>>();

/** Each task's picture starts from the one before, so they are made in order, and only while `isWanted`. */
async function pictureOf(
  { spec, snapshots }: RunRecord,
  task: number,
  dataset: Dataset | undefined,
  isWanted: () => boolean,
): Promise<Picture | undefined> {
  let picture: Picture | undefined;
  for (const snapshot of snapshots.slice(0, task)) {
    if (!isWanted()) return undefined;
    const pending: Promise<Picture> =
      pictures.get(snapshot) ?? probes<GraphProbes>(spec, dataset).picture(spec, snapshot, picture?.positions);
    pictures.set(snapshot, pending);
    picture = await pending.catch((error: unknown) => {
      // The worker may have crashed, so the next call tries again.
      pictures.delete(snapshot);
      throw error;
    });
  }
  return picture;
}

function caption({ events, clusters, noise, kept, marks, distinct }: Picture): string {
  const sampled = marks.length < distinct ? ` ${marks.length} of ${count(distinct, 'point')} are drawn.` : '';
  return `${count(events, 'event')}, ${count(clusters, 'cluster')}, ${percent(noise / events)} noise; ${kept.toLocaleString('en')} kept. Clustering was done in the full space, not in this picture.${sampled}`;
}

export function ProjectionPanel({ heading, lab, results, dataset }: PanelProps): JSX.Element {
  const withBuffer = results.find(({ series }) => 'buffer' in series[0].spec.settings);
  const [result, picker] = useResultPicker('Strategy in the picture', results, withBuffer);
  const record = result?.series[0];
  const task = record?.snapshots.length ?? 0;
  const taskName = briefName(lab, record?.outline?.taskNames ?? [], task);
  const isBaseline = record && strategyOfRun(record.spec).baseline;
  // A picture takes longer than a quick task, and would take a core from it, so it waits for the end.
  const isQuick = record?.status === 'running' && record.seconds < QUICK_TASK_SECONDS * record.tasksDone;

  const key = record && task > 0 && !isBaseline && !isQuick ? `${runKey(record.spec)}/${task}` : undefined;
  const { value, stale, failure } = useProbe(
    key,
    async (isWanted) => record && pictureOf(record, task, dataset, isWanted),
  );
  const figure = useMemo(() => projectionFigure(value?.marks ?? []), [value]);
  const absence = isBaseline ? 'A baseline has no embeddings to draw.' : missingWeights(result);

  return (
    <ProbeCard
      className="projection"
      heading={heading}
      controls={<span className="task-name ellipsis">{taskName}</span>}
      stale={stale}
      caption={failure ?? absence ?? (value ? caption(value) : 'It appears as tasks are learned.')}
    >
      <Plot
        figure={figure}
        label={`${taskName} by cluster; ringed events were kept by ${result?.label ?? 'the memory'}`}
      />
      <div className="row key help">
        <span>
          <i className="clustered" /> cluster
        </span>
        <span>
          <i /> noise
        </span>
        <span>
          <i className="kept" /> kept by
        </span>
        {picker}
      </div>
    </ProbeCard>
  );
}
