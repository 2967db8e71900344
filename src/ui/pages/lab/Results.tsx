import { useRef, type JSX } from 'react';
import { flushSync } from 'react-dom';
import { AUTO } from '../../../core/settings';
import { inSentence } from '../../../core/text';
import { labOf } from '../../../experiment/labs';
import { SIDE_PANELS, VIEWS, type LabView } from '../../../experiment/links/lab-view';
import type { RunSpec } from '../../../experiment/runs';
import { viewsOf } from '../../../labs/views';
import { dataNotices } from '../../../results/outline';
import { groupIntoSeries, mainMetric, taskNamesOf } from '../../../results/series';
import { CARD_PARTS } from '../../../teaching/lessons/views';
import { LAMBDA_METRIC } from '../../../training/auto-lambda';
import { ExportMenu } from '../../components/controls/ExportMenu';
import { Select, Switch } from '../../components/controls/Select';
import { LambdaPanel } from '../../components/panels/LambdaPanel';
import { MovementPanel } from '../../components/panels/MovementPanel';
import { SharesPanel } from '../../components/panels/SharesPanel';
import { TradeOffPanel, useTrail } from '../../components/panels/TradeOffPanel';
import { ValleysPanel } from '../../components/panels/ValleysPanel';
import { entriesOf } from '../../components/shown-results';
import { reporting } from '../../services/messages';
import type { Training } from '../../services/useScheduler';
import { briefName } from '../../services/words';
import { store, usePage } from '../../state';
import { changeView, togglePin } from '../../state/changes';
import type { Chosen } from '../../state/state';
import { rewind } from './rewind';
import { sharedScales } from './scales';
import { downstreamSentence, FROM_A_FILE, verdict } from './sentences';
import { StrategyCard } from './StrategyCard';
import { usePins } from './usePins';

interface Props {
  chosen: Chosen;
  runs: RunSpec[];
  training: Training;
  /** The task after which everything is shown, if not the latest. */
  rewoundTo?: number;
  onRewind: (task?: number) => void;
}

/** With more cards than this, each is half as tall, and shows its matrix or its curves. */
const MOST_TALL_CARDS = 3;

export function Results({ chosen, runs, training, rewoundTo, onRewind }: Props): JSX.Element {
  const { dataset, experiment } = chosen;
  const lab = labOf(experiment);
  const views = viewsOf(experiment);
  const { metric: chosenMetric, view: chosenView = 'scores', panel: chosenPanel } = usePage((state) => state.view);
  const panel = chosenPanel ?? (views.picture ? 'picture' : 'trade');
  const setMetric = (next: string): void => store.adjust(changeView({ metric: next }));
  const side = useRef<HTMLDivElement>(null);
  // For a moment after a change of dataset, the training still shows the old one's runs.
  const records = training.records.filter(({ spec }) => spec.data === dataset?.checksum && labOf(spec) === lab);
  const metrics = Object.fromEntries(
    Object.entries(lab.metrics).filter(
      ([name]) =>
        !lab.optionalMetrics?.includes(name) || records.some(({ cells }) => cells.some((cell) => cell.metric === name)),
    ),
  );
  const metric =
    chosenMetric && chosenMetric in metrics ? chosenMetric : records.length > 0 ? mainMetric(records) : lab.watched[0];
  const curveMetric = lab.watched.includes(metric) ? metric : lab.watched[0];
  const live = groupIntoSeries(records);
  const pinned = usePins(chosen, runs, training);
  const entries = entriesOf(live, pinned.pins);
  const trail = useTrail(live);
  const shown = entries.map((entry) => ({ ...entry, series: entry.series.map((record) => rewind(record, rewoundTo)) }));

  const isCompact = entries.length > MOST_TALL_CARDS;
  const view = chosenView === 'curves' && !isCompact ? 'scores' : chosenView;
  const reading = view === 'change' ? view : 'scores';
  const parts = isCompact ? [view === 'curves' ? view : 'matrix', 'figures'] : CARD_PARTS;
  const { scale, ceiling } = sharedScales(entries, metric, curveMetric, reading);

  const taskNames = (live.length > 0 ? taskNamesOf(live[0]) : undefined) ?? training.estimate?.taskNames ?? [];
  const latest = records.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.afterTask ?? 0), 0);
  const conclusion =
    training.mode === 'finished' && !rewoundTo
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
      choices={
        { ...(views.picture && { picture: views.picture.title }), ...SIDE_PANELS } as Record<typeof panel, string>
      }
      onChange={choosePanel}
    />
  );
  const lastChosen = records
    .flatMap(({ curve }) => curve.findLast((point) => point.metric === LAMBDA_METRIC) ?? [])
    .at(0);
  const [typed] = experiment.settings.lambda;
  const lambda = Number(typed === AUTO ? (lastChosen?.value ?? experiment.settings.lambdaStart[0]) : typed);
  const probed = { heading: panels, lab, entries: shown, dataset };

  return (
    <div className={entries.length > 2 ? 'results crowded' : 'results'} data-lab={lab.name}>
      <div className="toolbar">
        {views.metricSwitch ? (
          <Switch label="Metric" value={metric} choices={views.metricSwitch} onChange={setMetric} />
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
          <span>{latest > 0 && `after ${briefName(lab, taskNames, Math.min(rewoundTo ?? latest, latest))}`}</span>
        </label>
        <span className="note muted">{views.dataNote(chosen)}</span>
      </div>

      <div className={isCompact ? 'cards compact' : 'cards'}>
        {training.refusal ? (
          <div className="card refusal" role="alert">
            <p>{training.refusal}</p>
            {views.Remedy && <views.Remedy chosen={chosen} />}
          </div>
        ) : (
          entries.map((entry) => (
            <StrategyCard
              key={entry.slot}
              {...{ entry, dataset, metric, curveMetric, reading, parts, isCompact, scale, ceiling, rewoundTo }}
              expectedTasks={training.estimate?.taskNames}
              onPin={reporting(() => store.step(togglePin(entry.series.map(({ spec }) => spec))))}
              onRun={
                !entry.isLive && pinned.training.mode !== 'running' && pinned.training.mode !== 'preparing'
                  ? () => pinned.training.controls.play()
                  : undefined
              }
            />
          ))
        )}
      </div>

      <div className="probes" ref={side}>
        {panel === 'picture' && views.picture && <views.picture.Panel {...probed} />}
        {panel === 'shares' && <SharesPanel {...probed} />}
        {panel === 'movement' && <MovementPanel {...probed} />}
        {panel === 'valleys' && <ValleysPanel heading={panels} lambda={lambda} />}
        {panel === 'lambda' && <LambdaPanel {...probed} />}
        {panel === 'trade' && (
          <TradeOffPanel heading={panels} metricName={lab.metrics[metric]} {...{ entries, trail, metric, rewoundTo }} />
        )}
        {views.Ask && <views.Ask {...probed} />}
      </div>

      <footer>
        <p tabIndex={0}>
          {conclusion ?? views.howToRead} {conclusion && downstreamSentence(lab, live)}{' '}
          <span className="muted">
            {[
              views.meaningOf(metric),
              chosen.keys && FROM_A_FILE,
              ...dataNotices(
                entries.flatMap(({ series }) => series),
                training.estimate,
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
