import { useState, type JSX } from 'react';
import { sampleName } from '../../continual/measure';
import { allSettings } from '../../experiment/experiment';
import { groupIntoSeries, meanMatrix } from '../../experiment/series';
import { METRICS } from '../../labs/temporal-graph';
import { Select, Switch } from '../controls/Select';
import { changeScale, scoreScale } from '../plots/colours';
import { cellValue, type Reading } from '../plots/MatrixPlot';
import { AskPanel } from './AskPanel';
import { ExportMenu } from './ExportMenu';
import { ProjectionPanel } from './ProjectionPanel';
import { titlesOf, verdict } from './sentences';
import { StrategyCard } from './StrategyCard';
import type { Setup } from './useSetup';
import type { Bench } from './useWorkbench';

const READINGS = { scores: 'Scores', change: 'Change since learned' };

const SIMULATED_NOTE = 'Simulated data: invented actors, and news that moves to another region each month.';
const REAL_NOTE = 'Each task is split anew, so these scores do not compare with forecasting leaderboards.';

export function Results({ setup, bench }: { setup: Setup; bench: Bench }): JSX.Element {
  const [metric, setMetric] = useState<keyof typeof METRICS>('mrr');
  const [reading, setReading] = useState<Reading>('scores');
  const { dataset, experiment } = setup;
  // For a moment after a change of dataset, the bench still shows the old one's runs.
  const records = bench.records.filter(({ spec }) => spec.data === dataset?.checksum);
  const all = groupIntoSeries(records);
  const titles = titlesOf(all, (key) => allSettings[key].label);
  const matrices = all.map((series) => meanMatrix(series, metric));

  const learned = matrices.flatMap((matrix) =>
    matrix.flatMap((_, after) =>
      Array.from({ length: after }, (_, on) => cellValue(matrix, after, on + 1, reading) ?? 0),
    ),
  );
  const scale = reading === 'scores' ? scoreScale(learned) : changeScale(learned);
  const sampled = records.flatMap(({ curve }) => curve.filter((point) => point.metric === sampleName('mrr')));
  const ceiling = Math.ceil(5 * sampled.reduce((most, { value }) => Math.max(most, value), 0.7)) / 5;
  const conclusion = bench.mode === 'finished' ? verdict(all, titles, metric, METRICS[metric]) : undefined;

  return (
    <div className="results">
      <div className="toolbar">
        <Select label="Metric" value={metric} choices={METRICS} onChange={setMetric} />
        <Switch label="What the matrices show" value={reading} choices={READINGS} onChange={setReading} />
        <span className="legend muted">
          {scale.low.toFixed(1).replace('-', '−')}
          <i style={{ background: scale.gradient }} />
          {scale.high.toFixed(1)}
        </span>
        <span className="note muted">{dataset ? REAL_NOTE : SIMULATED_NOTE}</span>
      </div>

      <div className="cards" data-count={all.length}>
        {bench.refusal ? (
          <p className="card refusal" role="alert">
            {bench.refusal}
          </p>
        ) : (
          all.map((series, i) => (
            <StrategyCard
              key={`${series[0].spec.strategy}/${all.slice(0, i).filter(([{ spec }]) => spec.strategy === series[0].spec.strategy).length}`}
              {...{ series, metric, reading, scale, ceiling }}
              title={titles[i]}
              matrix={matrices[i]}
              expectedTasks={bench.survey?.taskNames}
            />
          ))
        )}
      </div>

      <div className="probes">
        <ProjectionPanel all={all} titles={titles} dataset={dataset} />
        <AskPanel all={all} titles={titles} dataset={dataset} />
      </div>

      <footer>
        <p>
          {conclusion ??
            'A network learns one period of events after another. Read down a column to see what becomes of that period.'}{' '}
          <span className="muted">{bench.survey?.notices.join(' ')}</span>
        </p>
        <ExportMenu experiment={experiment} records={records} />
      </footer>
    </div>
  );
}
