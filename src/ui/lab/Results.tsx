import { useRef, useState, type JSX } from 'react';
import { flushSync } from 'react-dom';
import { LAMBDA_METRIC } from '../../continual/auto-lambda';
import { AUTO } from '../../core/settings';
import { inSentence } from '../../core/text';
import { CARD_PARTS } from '../../experiment/lessons/views';
import { groupIntoSeries, mainMetric, taskNamesOf } from '../../experiment/series';
import { labOf } from '../../labs';
import { ExportMenu } from '../controls/ExportMenu';
import { Select, Switch } from '../controls/Select';
import type { Reading } from '../plots/MatrixPlot';
import { LambdaPanel } from '../probes/LambdaPanel';
import { MovementPanel } from '../probes/MovementPanel';
import { SharesPanel } from '../probes/SharesPanel';
import { ValleysPanel } from '../probes/ValleysPanel';
import type { Bench } from '../useWorkbench';
import { briefName } from '../words';
import { useEntries } from './entries';
import { faces } from './faces';
import { rewind } from './rewind';
import { trialsSentence, verdict } from './sentences';
import { sharedScales } from './scales';
import { StrategyCard } from './StrategyCard';
import { TradeOffPanel, useTrail } from '../probes/TradeOffPanel';
import type { Setup } from './useSetup';

interface Props {
  setup: Setup;
  bench: Bench;
  /** The task after which everything is shown, if not the latest. */
  rewoundTo?: number;
  onRewind: (task?: number) => void;
}

type View = Reading | 'curves';

const PANELS = {
  shares: "Each task's share",
  movement: 'Weights moved',
  valleys: 'EWC on two weights',
  trade: 'Trade-off',
  lambda: 'λ chosen',
};
const VIEWS = { scores: 'Scores', change: 'Change since learned' };
/** With more cards than this, each is half as tall, and shows its matrix or its curves. */
const MOST_TALL_CARDS = 3;

export function Results({ setup, bench, rewoundTo, onRewind }: Props): JSX.Element {
  const { dataset, experiment } = setup;
  const lab = labOf(experiment);
  const face = faces[lab.name];
  const [chosenMetric, setMetric] = useState<string>();
  const [chosenView, setView] = useState<View>('scores');
  const [panel, setPanel] = useState<'picture' | keyof typeof PANELS>('picture');
  const side = useRef<HTMLDivElement>(null);
  // For a moment after a change of dataset, the bench still shows the old one's runs.
  const records = bench.records.filter(({ spec }) => spec.data === dataset?.checksum && labOf(spec) === lab);
  const metrics = Object.fromEntries(
    Object.entries(lab.metrics).filter(
      ([name]) =>
        !lab.splits?.includes(name) || records.some(({ cells }) => cells.some((cell) => cell.metric === name)),
    ),
  );
  const metric =
    chosenMetric && chosenMetric in metrics ? chosenMetric : records.length > 0 ? mainMetric(records) : lab.watched[0];
  const curveMetric = lab.watched.includes(metric) ? metric : lab.watched[0];
  const live = groupIntoSeries(records);
  const { entries, togglePin } = useEntries(live);
  const trail = useTrail(live);
  const shown = entries.map((entry) => ({ ...entry, series: entry.series.map((record) => rewind(record, rewoundTo)) }));

  const isCompact = entries.length > MOST_TALL_CARDS;
  const view = chosenView === 'curves' && !isCompact ? 'scores' : chosenView;
  const reading = view === 'change' ? view : 'scores';
  const parts = isCompact ? [view === 'curves' ? view : 'matrix', 'figures'] : CARD_PARTS;
  const { scale, ceiling } = sharedScales(entries, metric, curveMetric, reading);

  const taskNames = (live.length > 0 ? taskNamesOf(live[0]) : undefined) ?? bench.survey?.taskNames ?? [];
  const latest = records.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.afterTask ?? 0), 0);
  const conclusion =
    bench.mode === 'finished' && !rewoundTo
      ? verdict(live.length > 1 ? entries.slice(0, live.length) : entries, metric, inSentence(lab.metrics[metric]))
      : undefined;
  // Each panel has a menu of its own, so the focus is handed on to the new one's.
  const choosePanel = (next: typeof panel): void => {
    flushSync(() => setPanel(next));
    side.current?.querySelector('select')?.focus();
  };
  const panels = (
    <Select label="Panel" value={panel} choices={{ picture: face.pictureTitle, ...PANELS }} onChange={choosePanel} />
  );
  const lastChosen = records
    .flatMap(({ curve }) => curve.findLast((point) => point.metric === LAMBDA_METRIC) ?? [])
    .at(0);
  const [typed] = experiment.settings.lambda;
  const lambda = Number(typed === AUTO ? (lastChosen?.value ?? experiment.settings.lambdaStart[0]) : typed);
  const probed = { heading: panels, entries: shown, dataset };

  return (
    <div className="results" data-lab={lab.name}>
      <div className="toolbar">
        {face.metricSwitch ? (
          <Switch label="Metric" value={metric} choices={face.metricSwitch} onChange={setMetric} />
        ) : (
          <Select label="Metric" value={metric} choices={metrics} onChange={setMetric} />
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
              {...{ entry, dataset, metric, curveMetric, reading, parts, isCompact, scale, ceiling, rewoundTo }}
              expectedTasks={bench.survey?.taskNames}
              onPin={() => togglePin(entry.series)}
            />
          ))
        )}
      </div>

      <div className="probes" ref={side}>
        {panel === 'picture' && <face.Picture {...probed} />}
        {panel === 'shares' && <SharesPanel {...probed} />}
        {panel === 'movement' && <MovementPanel {...probed} />}
        {panel === 'valleys' && <ValleysPanel heading={panels} lambda={lambda} />}
        {panel === 'lambda' && <LambdaPanel {...probed} />}
        {panel === 'trade' && (
          <TradeOffPanel heading={panels} metricName={lab.metrics[metric]} {...{ entries, trail, metric, rewoundTo }} />
        )}
        <face.Ask entries={shown} dataset={dataset} />
      </div>

      <footer>
        <p tabIndex={0}>
          {conclusion ?? face.howToRead} {conclusion && trialsSentence(live)}{' '}
          <span className="muted">{bench.survey?.notices.join(' ')}</span>
        </p>
        <ExportMenu chosen={setup} records={records} />
      </footer>
    </div>
  );
}
