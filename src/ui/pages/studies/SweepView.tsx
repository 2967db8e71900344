import type { CSSProperties, JSX } from 'react';
import { inSentence } from '../../../core/text';
import type { Experiment } from '../../../experiment/experiment';
import { labOf } from '../../../experiment/labs';
import type { RunSpec } from '../../../experiment/runs';
import { allSettings } from '../../../experiment/settings';
import { strategyOf } from '../../../experiment/strategies';
import type { Sweep } from '../../../experiment/sweep-design';
import type { RunRecord } from '../../../results/record';
import {
  estimateInWords,
  figureOf,
  groupIntoSeries,
  mainMetric,
  type Series,
  type SummaryKey,
} from '../../../results/series';
import { areComparable, bestByValidation, seriesAt } from '../../../results/sweep';
import { Table, type TableCell } from '../../components/controls/Table';
import { ChartPlot } from '../../components/plots/ChartPlot';
import { scoreScale } from '../../components/plots/colours';
import { gridSvg, type Grid } from '../../components/plots/grid-svg';
import { SaveMenu } from '../../components/plots/SaveMenu';
import { allFinished, settingsInWords } from '../../components/shown-results';

interface Props {
  experiment: Experiment;
  sweep: Sweep;
  records: RunRecord[];
  onOpen: (spec: RunSpec) => void;
}

const LINES: [string, SummaryKey][] = [
  ['Average of all tasks', 'average'],
  ['Current task', 'current'],
  ['Past tasks', 'past'],
];

export function SweepView({ experiment, sweep, records, onOpen }: Props): JSX.Element {
  const all = groupIntoSeries(records);
  const metric = mainMetric(records);
  const metricName = inSentence(labOf(experiment).metrics[metric]);
  const [strategy] = experiment.strategies;
  const keys = sweep.axes.map(({ key }) => key);
  const [across, down] = keys.map((key) => ({
    key,
    label: allSettings(experiment)[key].label,
    values: experiment.settings[key],
  }));
  const at = (row: number, column: number): Series =>
    seriesAt(all, strategy, { [across.key]: across.values[column], ...(down && { [down.key]: down.values[row] }) }) ??
    [];
  const average = (series: Series): ReturnType<typeof figureOf> => figureOf(series, metric, 'average');

  const best = bestByValidation(all);
  const averages = all.flatMap((series) => average(series)?.mean ?? []);
  const scale = scoreScale(averages, 0.01);
  const title = `${strategyOf(strategy, labOf(experiment)).title}: test ${metricName} by ${keys.map((key) => allSettings(experiment)[key].label).join(' and ')}`;
  const grid: Grid = {
    across: { label: across.label, names: across.values.map(String) },
    down: { label: down?.label ?? '', names: down?.values.map(String) ?? [''] },
    cell(row, column) {
      const { mean: score, margin } = average(at(row, column)) ?? {};
      if (score === undefined) return undefined;
      return {
        text: `${at(row, column) === best ? '★ ' : ''}${score.toFixed(3)}`,
        detail: margin === undefined ? undefined : `± ${margin.toFixed(3)}`,
        paint: scale.paint(score, 'light'),
      };
    },
  };
  const cell = (row: number, column: number): TableCell => {
    const series = at(row, column);
    const score = average(series);
    const { text = series.some(({ failure }) => failure) ? 'failed' : '…', detail } = grid.cell(row, column) ?? {};
    const children = (
      <button
        style={score && scale.paint(score.mean)}
        className={allFinished(series) ? undefined : 'partial'}
        title="Open this run in the Lab"
        onClick={() => onOpen(series[0].spec)}
      >
        {text}
        <small>{detail}</small>
      </button>
    );
    return { children };
  };
  const { seeds } = experiment;
  const aboutSeeds = seeds.length > 1 ? `Means over seeds ${seeds.join(', ')}, ± a 95% interval.` : `Seed ${seeds[0]}.`;
  const caption = best ? `${aboutSeeds} ★ is best on validation.` : aboutSeeds;
  const lines = LINES.map(([name, figure]) => ({
    name,
    points: across.values.map((_, column) => figureOf(at(0, column), metric, figure)),
  }));

  return (
    <section className="card figure">
      <h3>{title}</h3>
      {!down && (
        <ChartPlot
          chart={{ title, xLabel: across.label, yLabel: `Test ${metricName}`, ticks: grid.across.names, lines }}
        />
      )}
      <div className={down ? 'heat-map tall' : 'heat-map'}>
        <Table
          label={`Average test ${metricName} at each setting`}
          style={{ '--columns': across.values.length } as CSSProperties}
          columns={['', ...grid.across.names.map((name) => `${across.label} ${name}`)]}
          rows={grid.down.names.map((name, row) => ({
            heading: down ? `${down.label} ${name}` : 'Average',
            cells: across.values.map((_, column) => cell(row, column)),
          }))}
        />
        {down && <SaveMenu label={title} svgOf={(heading) => gridSvg(heading, grid, caption)} />}
      </div>
      <p className="best">
        {best
          ? `★ Best on validation: ${settingsInWords(best[0].spec, keys).join(', ')}. Its average test ${metricName} is ${estimateInWords(average(best))}.`
          : areComparable(all)
            ? 'At the end, the best setting is picked by validation scores, never by test scores.'
            : 'These settings change what is tested, so none is called the best.'}{' '}
        <span className="muted">Click a cell to open its run.</span>
      </p>
    </section>
  );
}
