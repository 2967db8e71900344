import { useState, type JSX } from 'react';
import { sampleName } from '../../continual/measure';
import { groupIntoSeries, meanMatrix } from '../../experiment/series';
import { METRICS } from '../../labs/temporal-graph';
import { ExportMenu } from '../controls/ExportMenu';
import { Select, Switch } from '../controls/Select';
import { changeScale, scoreScale } from '../plots/colours';
import { cellValue } from '../plots/MatrixPlot';
import type { Bench } from '../useWorkbench';
import { briefName } from '../words';
import { AskPanel } from './AskPanel';
import { useEntries } from './entries';
import { ProjectionPanel } from './ProjectionPanel';
import { rewind } from './rewind';
import { verdict } from './sentences';
import { StrategyCard, type View } from './StrategyCard';
import { TradeOffPanel, useTrail } from './TradeOffPanel';
import type { Setup } from './useSetup';

interface Props {
  setup: Setup;
  bench: Bench;
  /** The task after which everything is shown, if not the latest. */
  rewoundTo?: number;
  onRewind: (task?: number) => void;
}

const VIEWS = { scores: 'Scores', change: 'Change since learned' };
const PANELS = { buffer: 'What the buffer kept', trade: 'Trade-off' };
/** With more cards than this, each is half as tall, and shows its matrix or its curves. */
const MOST_TALL_CARDS = 3;

const HOW_TO_READ =
  'Read down a column to see what becomes of one period as later ones are learned. MRR is the mean of 1 / (the rank of the true answer), so 1 is perfect.';

function dataNote({ dataset, experiment }: Setup): string {
  if (!dataset) return 'Simulated data: invented actors, and news that moves to another region each month.';
  const top = Number(experiment.settings.topEntities[0]);
  const part = top > 0 && top < dataset.entityNames.length ? `The ${top.toLocaleString('en')} busiest entities. ` : '';
  return `${part}Split anew, so scores do not compare with forecasting leaderboards.`;
}

export function Results({ setup, bench, rewoundTo, onRewind }: Props): JSX.Element {
  const [metric, setMetric] = useState<keyof typeof METRICS>('mrr');
  const [chosenView, setView] = useState<View>('scores');
  const [panel, setPanel] = useState<keyof typeof PANELS>('buffer');
  const { dataset, experiment } = setup;
  // For a moment after a change of dataset, the bench still shows the old one's runs.
  const records = bench.records.filter(({ spec }) => spec.data === dataset?.checksum);
  const live = groupIntoSeries(records);
  const { entries, togglePin } = useEntries(live);
  const trail = useTrail(live);
  const shown = entries.map((entry) => ({ ...entry, series: entry.series.map((record) => rewind(record, rewoundTo)) }));

  const isCompact = entries.length > MOST_TALL_CARDS;
  const view = chosenView === 'curves' && !isCompact ? 'scores' : chosenView;
  const learned = entries.flatMap(({ series }) => {
    const matrix = meanMatrix(series, metric);
    const reading = view === 'change' ? view : 'scores';
    return matrix.flatMap((_, after) =>
      Array.from({ length: after }, (_, on) => cellValue(matrix, after, on + 1, reading) ?? 0),
    );
  });
  const scale = view === 'change' ? changeScale(learned) : scoreScale([0, 0.6, ...learned]);
  const sampled = entries.flatMap(({ series }) =>
    series.flatMap(({ curve }) => curve.filter((point) => point.metric === sampleName('mrr'))),
  );
  const ceiling = Math.ceil(5 * sampled.reduce((most, { value }) => Math.max(most, value), 0.7)) / 5;

  const taskNames = bench.survey?.taskNames ?? [];
  const latest = records.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.afterTask ?? 0), 0);
  const conclusion =
    bench.mode === 'finished' && !rewoundTo
      ? verdict(live.length > 1 ? entries.slice(0, live.length) : entries, metric, METRICS[metric])
      : undefined;
  const panels = <Switch label="Panel" value={panel} choices={PANELS} onChange={setPanel} />;

  return (
    <div className="results">
      <div className="toolbar">
        <Select label="Metric" value={metric} choices={METRICS} onChange={setMetric} />
        <Switch<string>
          label="What the cards show"
          value={view}
          choices={{ ...VIEWS, ...(isCompact && { curves: 'Curves' }) }}
          onChange={(next) => setView(next as View)}
        />
        <span className="legend muted">
          {scale.low.toFixed(1).replace('-', '−')}
          <i style={{ background: scale.gradient }} />
          {scale.high.toFixed(1)}
        </span>
        <label className="scrubber">
          <input
            type="range"
            aria-label="Look back to an earlier task"
            min={1}
            max={Math.max(1, taskNames.length)}
            value={rewoundTo ?? Math.max(1, latest)}
            disabled={latest < 2}
            onChange={({ target }) => onRewind(target.valueAsNumber < latest ? target.valueAsNumber : undefined)}
          />
          <span>{latest > 0 && `after ${briefName(taskNames, rewoundTo ?? latest)}`}</span>
        </label>
        <span className="note muted">{dataNote(setup)}</span>
      </div>

      <div className={isCompact ? 'cards compact' : 'cards'}>
        {bench.refusal ? (
          <p className="card refusal" role="alert">
            {bench.refusal}
          </p>
        ) : (
          entries.map((entry) => (
            <StrategyCard
              key={entry.slot}
              {...{ entry, metric, view, isCompact, scale, ceiling, rewoundTo }}
              expectedTasks={bench.survey?.taskNames}
              onPin={() => togglePin(entry.series)}
            />
          ))
        )}
      </div>

      <div className="probes">
        {panel === 'buffer' ? (
          <ProjectionPanel heading={panels} entries={shown} dataset={dataset} />
        ) : (
          <TradeOffPanel heading={panels} {...{ entries, trail, metric, rewoundTo }} />
        )}
        <AskPanel entries={shown} dataset={dataset} />
      </div>

      <footer>
        <p>
          {conclusion ?? HOW_TO_READ} <span className="muted">{bench.survey?.notices.join(' ')}</span>
        </p>
        <ExportMenu experiment={experiment} records={records} />
      </footer>
    </div>
  );
}
