import { useState, type JSX } from 'react';
import { sampleName } from '../../continual/measure';
import { inSentence } from '../../core/text';
import { groupIntoSeries, mainMetric, meanMatrix, taskNamesOf } from '../../experiment/series';
import { labOf } from '../../labs';
import { ExportMenu } from '../controls/ExportMenu';
import { Select, Switch } from '../controls/Select';
import { changeScale, scoreScale } from '../plots/colours';
import { cellValue } from '../plots/MatrixPlot';
import type { Bench } from '../useWorkbench';
import { briefName } from '../words';
import { useEntries } from './entries';
import { faces } from './faces';
import { rewind } from './rewind';
import { trialsSentence, verdict } from './sentences';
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
/** With more cards than this, each is half as tall, and shows its matrix or its curves. */
const MOST_TALL_CARDS = 3;

export function Results({ setup, bench, rewoundTo, onRewind }: Props): JSX.Element {
  const { dataset, experiment } = setup;
  const lab = labOf(experiment);
  const face = faces[lab.name];
  const [chosenMetric, setMetric] = useState<string>();
  const [chosenView, setView] = useState<View>('scores');
  const [panel, setPanel] = useState<'picture' | 'trade'>('picture');
  // For a moment after a change of dataset, the bench still shows the old one's runs.
  const records = bench.records.filter(({ spec }) => spec.data === dataset?.checksum && labOf(spec) === lab);
  const metric = chosenMetric ?? (records.length > 0 ? mainMetric(records) : lab.watched[0]);
  const curveMetric = lab.watched.includes(metric) ? metric : lab.watched[0];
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
    series.flatMap(({ curve }) => curve.filter((point) => point.metric === sampleName(curveMetric))),
  );
  const ceiling = Math.ceil(5 * sampled.reduce((most, { value }) => Math.max(most, value), 0.7)) / 5;

  const taskNames = (live.length > 0 ? taskNamesOf(live[0]) : undefined) ?? bench.survey?.taskNames ?? [];
  const latest = records.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.afterTask ?? 0), 0);
  const conclusion =
    bench.mode === 'finished' && !rewoundTo
      ? verdict(live.length > 1 ? entries.slice(0, live.length) : entries, metric, inSentence(lab.metrics[metric]))
      : undefined;
  const panels = (
    <Switch
      label="Panel"
      value={panel}
      choices={{ picture: face.pictureTitle, trade: 'Trade-off' }}
      onChange={setPanel}
    />
  );

  return (
    <div className="results" data-lab={lab.name}>
      <div className="toolbar">
        {face.metricSwitch ? (
          <Switch label="Metric" value={metric} choices={face.metricSwitch} onChange={setMetric} />
        ) : (
          <Select label="Metric" value={metric} choices={lab.metrics} onChange={setMetric} />
        )}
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
        <span className="note muted">{face.dataNote(setup)}</span>
      </div>

      <div className={isCompact ? 'cards compact' : 'cards'}>
        {bench.refusal ? (
          <div className="card refusal" role="alert">
            <p>{bench.refusal}</p>
            {bench.refusal.includes('encoder=gru') && !experiment.settings.encoder.includes('gru') && (
              <button
                className="primary"
                onClick={() => setup.change({ settings: { encoder: 'gru', pooling: 'attentive' } })}
              >
                Use EventGRU
              </button>
            )}
          </div>
        ) : (
          entries.map((entry) => (
            <StrategyCard
              key={entry.slot}
              {...{ entry, metric, curveMetric, view, isCompact, scale, ceiling, rewoundTo }}
              expectedTasks={bench.survey?.taskNames}
              onPin={() => togglePin(entry.series)}
            />
          ))
        )}
      </div>

      <div className="probes">
        {panel === 'picture' ? (
          <face.Picture heading={panels} entries={shown} dataset={dataset} />
        ) : (
          <TradeOffPanel heading={panels} metricName={lab.metrics[metric]} {...{ entries, trail, metric, rewoundTo }} />
        )}
        <face.Ask entries={shown} dataset={dataset} />
      </div>

      <footer>
        <p>
          {conclusion ?? face.howToRead} {conclusion && trialsSentence(live)}{' '}
          <span className="muted">{bench.survey?.notices.join(' ')}</span>
        </p>
        <ExportMenu experiment={experiment} records={records} />
      </footer>
    </div>
  );
}
