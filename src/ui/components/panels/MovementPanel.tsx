import type { JSX } from 'react';
import { runKey } from '../../../experiment/runs';
import { strategyOfRun } from '../../../experiment/strategies';
import { probes } from '../../services/probe-client';
import { briefName } from '../../services/words';
import { ChartPlot } from '../plots/ChartPlot';
import { useProbe } from '../useProbe';
import { missingWeights, ProbeCard, type PanelProps } from './ProbeCard';

const MOST_LINES = 6;
const LONGEST_TITLE = 24;
const TICKS = ['least', '2', '3', '4', '5', '6', '7', '8', '9', 'most'];

/** How far the weights have moved since the first task, against how much they mattered to it. */
export function MovementPanel({ heading, lab, results, dataset }: PanelProps): JSX.Element {
  const shown = results
    .filter(({ series: [{ spec, snapshots }] }) => snapshots.length > 1 && !strategyOfRun(spec).baseline)
    .slice(0, MOST_LINES);
  const records = shown.map(({ series }) => series[0]);
  // All are taken after the same task, or the one that is further on would seem to have moved more.
  const latest = Math.min(...records.map(({ snapshots }) => snapshots.length));
  const taskNames = records.at(0)?.outline?.taskNames ?? [];
  const key = shown.length > 0 ? [latest, ...records.map(({ spec }) => runKey(spec))].join() : undefined;
  const { value, stale, failure } = useProbe(key, () =>
    Promise.all(
      shown.map(async ({ title, label, series: [{ spec, snapshots }] }) => ({
        name: title.length > LONGEST_TITLE ? label : title,
        points: (await probes(spec, dataset).movement(snapshots[0], snapshots[latest - 1])).map((mean) => ({ mean })),
      })),
    ),
  );
  const chart = {
    title: 'How far weights moved, by their importance',
    xLabel: 'Fisher importance, in tenths',
    yLabel: 'Mean distance moved',
    ticks: TICKS,
    fromZero: true,
    lines: value ?? [],
  };
  const caption =
    shown.length > 0
      ? `The weights are sorted by how much they mattered to ${briefName(lab, taskNames, 1)}. Distances are from then to the end of ${briefName(lab, taskNames, latest)}.`
      : 'It appears once two tasks are learned.';
  return (
    <ProbeCard heading={heading} stale={stale} caption={failure ?? missingWeights(...results) ?? caption}>
      <ChartPlot chart={chart} isNarrow />
    </ProbeCard>
  );
}
