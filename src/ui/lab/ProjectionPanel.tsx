import { useMemo, useState, type JSX } from 'react';
import { strategyOf } from '../../labs/strategies';
import type { GraphDataset } from '../../data/graph';
import type { Picture } from '../../experiment/probes';
import { runKey } from '../../experiment/runs';
import type { Series } from '../../experiment/series';
import { Select } from '../controls/Select';
import { Plot } from '../plots/Plot';
import { projectionFigure } from '../plots/projection';
import { count, percent } from '../words';
import { pictureOf } from './probe-client';
import { useProbe } from './useProbe';

interface Props {
  all: Series[];
  titles: string[];
  dataset?: GraphDataset;
}

function caption({ events, clusters, noise, kept, marks, distinct }: Picture): string {
  const sampled = marks.length < distinct ? ` ${marks.length} of ${count(distinct, 'point')} are drawn.` : '';
  return `${count(events, 'event')}, ${count(clusters, 'cluster')}, ${percent(noise / events)} noise; ${kept.toLocaleString('en')} kept. Clustering was done in the full space, not in this picture.${sampled}`;
}

export function ProjectionPanel({ all, titles, dataset }: Props): JSX.Element {
  const [chosenTitle, setChosenTitle] = useState<string>();
  const [chosenTask, setChosenTask] = useState<number>();
  const hasBuffer = ([{ spec }]: Series): boolean =>
    strategyOf(spec.strategy).methods.some((method) => 'buffer' in method.settings);
  const index = [titles.indexOf(chosenTitle ?? ''), all.findIndex(hasBuffer), 0].find((found) => found >= 0) as number;
  const record = all.at(index)?.[0];
  const ready = record?.snapshots.length ?? 0;
  const task = Math.min(chosenTask ?? Infinity, ready);

  const {
    value: picture,
    stale,
    failure,
  } = useProbe(record && task > 0 ? `${runKey(record.spec)}/${task}` : undefined, async (isWanted) =>
    record ? pictureOf(record, task, dataset, isWanted) : undefined,
  );
  const figure = useMemo(() => projectionFigure(picture?.marks ?? []), [picture]);
  const absence =
    record && record.tasksDone > ready
      ? 'This model is too large to keep a copy of after each task.'
      : 'It appears when the first task is learned.';

  return (
    <section className={stale ? 'card projection stale' : 'card projection'}>
      <div className="row">
        <h3>What the buffer kept</h3>
        <button
          className="quiet"
          aria-label="Earlier task"
          disabled={task <= 1}
          onClick={() => setChosenTask(task - 1)}
        >
          ‹
        </button>
        <span className="task-name">{record?.outline?.taskNames[task - 1]}</span>
        <button
          className="quiet"
          aria-label="Later task"
          disabled={task >= ready}
          onClick={() => setChosenTask(task + 1 < ready ? task + 1 : undefined)}
        >
          ›
        </button>
      </div>
      <Plot figure={figure} label="The task's training events, by cluster, with the kept ones ringed" />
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
          value={titles[index] ?? ''}
          choices={Object.fromEntries(titles.map((title) => [title, title]))}
          onChange={setChosenTitle}
        />
      </div>
      <p className="help caption">{failure ?? (picture ? caption(picture) : absence)}</p>
    </section>
  );
}
