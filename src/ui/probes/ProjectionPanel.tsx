import { useMemo, useState, type JSX } from 'react';
import { strategyOf } from '../../labs/strategies';
import type { Picture } from '../../experiment/probes';
import { runKey } from '../../experiment/runs';
import { Select } from '../controls/Select';
import { Plot } from '../plots/Plot';
import { projectionFigure } from '../plots/projection';
import { briefName, count, percent } from '../words';
import { titlesOf, type Entry } from '../lab/entries';
import { pictureOf } from './probe-client';
import { missingWeights, type PanelProps } from './panel';
import { useProbe } from './useProbe';

const QUICK_TASK_SECONDS = 0.8;

function caption({ events, clusters, noise, kept, marks, distinct }: Picture): string {
  const sampled = marks.length < distinct ? ` ${marks.length} of ${count(distinct, 'point')} are drawn.` : '';
  return `${count(events, 'event')}, ${count(clusters, 'cluster')}, ${percent(noise / events)} noise; ${kept.toLocaleString('en')} kept. Clustering was done in the full space, not in this picture.${sampled}`;
}

export function ProjectionPanel({ heading, entries, dataset }: PanelProps): JSX.Element {
  const [slot, setSlot] = useState<string>();
  const hasBuffer = ({ series }: Entry): boolean => 'buffer' in series[0].spec.settings;
  const entry = entries.find((other) => other.slot === slot) ?? entries.find(hasBuffer) ?? entries.at(0);
  const record = entry?.series[0];
  const task = record?.snapshots.length ?? 0;
  const taskName = briefName(record?.outline?.taskNames ?? [], task);
  const isBaseline = record && strategyOf(record.spec.strategy).baseline;
  // A picture takes longer than a quick task, and would take a core from it, so it waits for the end.
  const isRacing = record?.status === 'running' && record.seconds < QUICK_TASK_SECONDS * record.tasksDone;

  const {
    value: picture,
    stale,
    failure,
  } = useProbe(
    record && task > 0 && !isBaseline && !isRacing ? `${runKey(record.spec)}/${task}` : undefined,
    async (isWanted) => (record ? pictureOf(record, task, dataset, isWanted) : undefined),
  );
  const figure = useMemo(() => projectionFigure(picture?.marks ?? []), [picture]);
  const absence = isBaseline ? 'A baseline has no embeddings to draw.' : missingWeights(entry ? [entry] : []);

  return (
    <section className={stale ? 'card projection stale' : 'card projection'}>
      <div className="row">
        {heading}
        <span className="task-name">{taskName}</span>
      </div>
      <Plot
        figure={figure}
        label={`${taskName} by cluster; ringed events were kept by ${entry?.label ?? 'the memory'}`}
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
        <Select
          label="Strategy in the picture"
          value={entry?.slot ?? ''}
          choices={titlesOf(entries)}
          onChange={setSlot}
        />
      </div>
      <p className="help caption">
        {failure ?? absence ?? (picture ? caption(picture) : 'It appears as tasks are learned.')}
      </p>
    </section>
  );
}
