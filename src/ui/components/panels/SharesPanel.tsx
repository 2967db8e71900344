import { useMemo, type JSX } from 'react';
import type { Lab } from '../../../experiment/lab';
import { runKey } from '../../../experiment/runs';
import { probes } from '../../services/probe-client';
import { axisNames } from '../../services/words';
import { seriesColour } from '../plots/colours';
import { categoryAxis, escapeText, type Figure } from '../plots/figure';
import { Plot } from '../plots/Plot';
import { useProbe } from '../useProbe';
import { missingWeights, ProbeCard, useResultPicker, type PanelProps } from './ProbeCard';

const MOST_TASKS_WITH_NUMBERS = 8;

function sharesFigure(lab: Lab, shares: number[][], taskNames: string[]): Figure {
  const names = axisNames(lab, taskNames);
  return {
    table: () => ({
      columns: ['After', ...taskNames],
      rows: shares.map((counts, after) => [taskNames[after], ...counts]),
    }),
    data: taskNames.map((name, task) => ({
      type: 'bar',
      x: [...shares.keys()],
      y: shares.map((counts) => counts[task]),
      text: shares.map((counts) =>
        counts[task] > 0 && names.length <= MOST_TASKS_WITH_NUMBERS
          ? `${counts[task]} of ${escapeText(names[task])}`
          : '',
      ),
      textposition: 'inside',
      insidetextanchor: 'middle',
      textangle: 0,
      hovertemplate: `%{y} of ${escapeText(name)}<extra></extra>`,
      marker: { color: seriesColour(task), line: { color: 'var(--card)', width: 1 } },
    })),
    layout: {
      barmode: 'stack',
      bargap: 0.2,
      margin: { l: 44, r: 4, t: 6, b: 38 },
      xaxis: { ...categoryAxis(names), title: { text: 'after learning' } },
      yaxis: { rangemode: 'nonnegative' },
    },
  };
}

/** How a memory's places are shared among the tasks, after each of them. */
export function SharesPanel({ heading, lab, results, dataset }: PanelProps): JSX.Element {
  const withBuffer = results.findLast(({ series }) => 'buffer' in series[0].spec.settings);
  const [result, picker] = useResultPicker('Strategy in the picture', results, withBuffer);
  const record = result?.series[0];
  const { value, stale, failure } = useProbe(
    record?.snapshots.length ? runKey(record.spec) + record.snapshots.length : undefined,
    async () =>
      record && {
        names: record.outline?.taskNames ?? [],
        shares: await probes(record.spec, dataset).shares(record.snapshots.map(({ stored }) => stored)),
      },
  );
  const figure = useMemo(() => sharesFigure(lab, value?.shares ?? [], value?.names ?? []), [lab, value]);
  const about = value?.shares.flat().every((events) => events === 0)
    ? 'This strategy keeps no examples.'
    : 'Each bar is the memory after one task, and each colour the examples that it holds of one task.';
  const caption = failure ?? missingWeights(result) ?? about;
  return (
    <ProbeCard heading={heading} controls={results.length > 1 && picker} stale={stale} caption={caption}>
      <Plot figure={figure} label={`Each task's examples in the memory of ${result?.title ?? 'a strategy'}`} />
    </ProbeCard>
  );
}
