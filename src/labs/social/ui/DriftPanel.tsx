import { useMemo, useState, type JSX } from 'react';
import { runKey } from '../../../experiment/runs';
import { Select } from '../../../ui/components/controls/inputs';
import { missingWeights, ProbeCard, useResultPicker, type PanelProps } from '../../../ui/components/panels/ProbeCard';
import { seriesColour } from '../../../ui/components/plots/colours';
import { Plot } from '../../../ui/components/plots/Plot';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import { axisNames } from '../../../ui/services/words';
import type { View } from '../models/network';
import type { SocialProbes } from '../probes';
import { driftFigure, reachOf } from './drift';

const VIEWS: Record<View, string> = { intent: 'h_I: intent', reaction: 'h_R: reaction', combined: 'h_C: whole' };
const NOTHING = { marks: [], clusters: [] };

/** Two strategies side by side: at first, one without alignment and one with it. */
export function DriftPanel({ heading, lab, results, dataset }: PanelProps): JSX.Element {
  const [view, setView] = useState<View>('intent');
  const [chosenTask, setTask] = useState(0);
  const aligned = results.slice(1).find(({ series }) => 'alignment' in series[0].spec.settings);
  const [left, leftPicker] = useResultPicker('Strategy in the left picture', results);
  const [right, rightPicker] = useResultPicker('Strategy in the right picture', results, aligned ?? results.at(1));
  const shown = [left, right].slice(0, results.length).flatMap((result) => result ?? []);
  const records = shown.map(({ series }) => series[0]);
  // Both are shown after the same task, or the one that is further on would seem to have drifted more.
  const learned = records.length > 0 ? Math.min(...records.map(({ snapshots }) => snapshots.length)) : 0;
  const task = Math.min(chosenTask, Math.max(0, learned - 1));
  const taskNames = records.at(0)?.outline?.taskNames ?? [];

  const key = learned > 0 ? [view, task, learned, ...records.map(({ spec }) => runKey(spec))].join() : undefined;
  const probe = useProbe(key, () =>
    Promise.all(
      records.map(({ spec, snapshots }) =>
        probes<SocialProbes>(spec, dataset).drift(snapshots[task], snapshots[learned - 1], view),
      ),
    ),
  );
  const drifts = probe.value;
  const figures = useMemo(
    () => [0, 1].map((place) => driftFigure(drifts?.[place] ?? NOTHING, reachOf(drifts ?? []))),
    [drifts],
  );
  const controls = (
    <>
      <Select label="Vector in the picture" value={view} choices={VIEWS} onChange={setView} />
      <Select
        label="Task in the picture"
        value={String(task)}
        choices={Object.fromEntries(axisNames(lab, taskNames).slice(0, Math.max(1, learned)).entries())}
        onChange={(next) => setTask(Number(next))}
      />
    </>
  );
  const legend = drifts && (
    <div title="The axes are the two principal ones of where the events first lay.">
      <p className="key motives">
        {drifts[0].clusters.map((words, cluster) => (
          <span key={cluster} className="ellipsis" title={words}>
            <i style={{ background: seriesColour(cluster) }} /> {words}
          </span>
        ))}
      </p>
      Ring: in memory. Line: its drift. Distances are in the full space.
      {results.some(({ series }) => series.length > 1) && ` Seed ${records[0]?.spec.seed}.`}
    </div>
  );
  const caption = probe.failure ?? legend ?? missingWeights(...shown) ?? 'It appears as tasks are learned.';

  return (
    <ProbeCard className="projection drift" heading={heading} controls={controls} stale={probe.stale} caption={caption}>
      <div className="pair">
        {shown.map(({ title }, place) => (
          <div key={place} className="key">
            <Plot
              figure={figures[place]}
              label={`Drift of ${VIEWS[view]} on ${taskNames[task] ?? 'a task'} with ${title}`}
            />
            {place === 0 ? leftPicker : rightPicker}
            <p className="help moved ellipsis">
              {drifts?.[place] && `moved ${drifts[place].moved.toFixed(2)} · ${drifts[place].kept} kept`}
            </p>
          </div>
        ))}
      </div>
    </ProbeCard>
  );
}
