import { useRef, type JSX } from 'react';
import { flushSync } from 'react-dom';
import { LAMBDA_METRIC } from '../../continual/auto-lambda';
import { AUTO } from '../../core/settings';
import { inSentence } from '../../core/text';
import { SIDE_PANELS, VIEWS, type LabView } from '../../experiment/lab-view';
import { CARD_PARTS } from '../../experiment/lessons/views';
import { dataNotices } from '../../experiment/outline';
import type { RunSpec } from '../../experiment/runs';
import { groupIntoSeries, mainMetric, taskNamesOf } from '../../experiment/series';
import { labOf } from '../../labs';
import { ExportMenu } from '../controls/ExportMenu';
import { Select, Switch } from '../controls/Select';
import { reporting } from '../messages';
import { LambdaPanel } from '../probes/LambdaPanel';
import { MovementPanel } from '../probes/MovementPanel';
import { SharesPanel } from '../probes/SharesPanel';
import { ValleysPanel } from '../probes/ValleysPanel';
import { store, usePage } from '../state';
import { changeView, editLab, togglePin } from '../state/changes';
import type { Chosen } from '../state/state';
import type { Bench } from '../useWorkbench';
import { briefName } from '../words';
import { entriesOf } from './entries';
import { faces } from './faces';
import { rewind } from './rewind';
import { FROM_A_FILE, trialsSentence, verdict } from './sentences';
import { sharedScales } from './scales';
import { StrategyCard } from './StrategyCard';
import { TradeOffPanel, useTrail } from '../probes/TradeOffPanel';
import { usePins } from './usePins';

interface Props {
  chosen: Chosen;
  runs: RunSpec[];
  bench: Bench;
  /** The task after which everything is shown, if not the latest. */
  rewoundTo?: number;
  onRewind: (task?: number) => void;
}

/** With more cards than this, each is half as tall, and shows its matrix or its curves. */
const MOST_TALL_CARDS = 3;

export function Results({ chosen, runs, bench, rewoundTo, onRewind }: Props): JSX.Element {
  const { dataset, experiment } = chosen;
  const lab = labOf(experiment);
  const face = faces[lab.name];
  const { metric: chosenMetric, view: chosenView = 'scores', panel: chosenPanel } = usePage((state) => state.view);
  const panel = chosenPanel ?? 'picture';
  const setMetric = (next: string): void => store.adjust(changeView({ metric: next }));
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
  const pinned = usePins(chosen, runs, bench);
  const entries = entriesOf(live, pinned.pins);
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
    flushSync(() => store.adjust(changeView({ panel: next === 'picture' ? undefined : next })));
    side.current?.querySelector('select')?.focus();
  };
  const panels = (
    <Select
      label="Panel"
      value={panel}
      choices={{ picture: face.pictureTitle, ...SIDE_PANELS }}
      onChange={choosePanel}
    />
  );
  const lastChosen = records
    .flatMap(({ curve }) => curve.findLast((point) => point.metric === LAMBDA_METRIC) ?? [])
    .at(0);
  const [typed] = experiment.settings.lambda;
  const lambda = Number(typed === AUTO ? (lastChosen?.value ?? experiment.settings.lambdaStart[0]) : typed);
  const probed = { heading: panels, entries: shown, dataset };

  return (
    <div className={entries.length > 2 ? 'results crowded' : 'results'} data-lab={lab.name}>
      <div className="toolbar">
        {face.metricSwitch ? (
          <Switch label="Metric" value={metric} choices={face.metricSwitch} onChange={setMetric} />
        ) : (
          <Select label="Metric" value={metric} choices={metrics} onChange={setMetric} />
        )}
        <Switch<string>
          label="What the cards show"
          value={view}
          choices={isCompact ? VIEWS : { scores: VIEWS.scores, change: VIEWS.change }}
          onChange={(next) =>
            store.adjust(changeView({ view: next === 'scores' ? undefined : (next as LabView['view']) }))
          }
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
          <span>{latest > 0 && `after ${briefName(taskNames, Math.min(rewoundTo ?? latest, latest))}`}</span>
        </label>
        <span className="note muted">{face.dataNote(chosen)}</span>
      </div>

      <div className={isCompact ? 'cards compact' : 'cards'}>
        {bench.refusal ? (
          <div className="card refusal" role="alert">
            <p>{bench.refusal}</p>
            {bench.refusal.includes('encoder=gru') && !experiment.settings.encoder.includes('gru') && (
              <button
                className="primary"
                onClick={() => store.open(editLab({ settings: { encoder: 'gru', pooling: 'attentive' } }))}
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
              onPin={reporting(() => store.step(togglePin(entry.series.map(({ spec }) => spec))))}
              onRun={
                !entry.isLive && pinned.bench.mode !== 'running' && pinned.bench.mode !== 'preparing'
                  ? () => pinned.bench.controls.play()
                  : undefined
              }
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
          <span className="muted">
            {[
              face.meaningOf(metric),
              chosen.keys && FROM_A_FILE,
              ...dataNotices(
                entries.flatMap(({ series }) => series),
                bench.survey,
              ),
            ]
              .filter(Boolean)
              .join(' ')}
          </span>
        </p>
        <ExportMenu chosen={chosen} records={records} />
      </footer>
    </div>
  );
}
