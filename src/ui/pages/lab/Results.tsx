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
import { Select, Switch } from '../../components/controls/inputs';
import { TradeOffPanel, useTrail } from '../../components/panels/TradeOffPanel';
import { shownResults } from '../../components/shown-results';
import { showingErrors } from '../../services/messages';
import type { Training } from '../../services/useScheduler';
import { briefName } from '../../services/words';
import { store, usePage } from '../../state';
import { changeView, togglePin } from '../../state/changes';
import type { Setup } from '../../state/state';
import { UseButton } from '../use/UseButton';
import { DownstreamScores } from './DownstreamScores';
import { ForecastScores } from './ForecastScores';
import { rewindSeries } from './rewind';
import { sharedScales } from './scales';
import { comparisonSentence, FROM_A_FILE } from './sentences';
import { SidePanel } from './SidePanel';
import { StrategyCard } from './StrategyCard';
import { usePins } from './usePins';

interface Props {
  setup: Setup;
  runs: RunSpec[];
  training: Training;
  /** The task after which everything is shown, if not the latest. */
  rewoundTo?: number;
  /** There is then room for one card fewer. */
  isBesideEditor: boolean;
}

/** With more cards than this, each is half as tall, and shows its matrix or its curves. */
const MOST_TALL_CARDS = 3;

const setView = (changes: LabView): void => store.adjust(changeView(changes));

export function Results({ setup, runs, training, rewoundTo, isBesideEditor }: Props): JSX.Element {
  const { dataset, experiment } = setup;
  const lab = labOf(experiment);
  const views = viewsOf(experiment);
  const choices = usePage((state) => state.view);
  const panel = choices.panel ?? (views.picture ? 'picture' : 'trade');
  const side = useRef<HTMLDivElement>(null);
  // For a moment after a change of dataset, the scheduler still has the old one's runs.
  const records = training.records.filter(({ spec }) => spec.data === dataset?.checksum && spec.lab === lab.name);
  const isMeasured = (name: string): boolean => records.some(({ cells }) => cells.some((cell) => cell.metric === name));
  const metrics = Object.fromEntries(
    Object.entries(lab.metrics).filter(([name]) => !lab.optionalMetrics?.includes(name) || isMeasured(name)),
  );
  const usualMetric = records.length > 0 ? mainMetric(records) : lab.watched[0];
  const metric = choices.metric && choices.metric in metrics ? choices.metric : usualMetric;
  const curveMetric = lab.watched.includes(metric) ? metric : lab.watched[0];
  const live = groupIntoSeries(records);
  const pinned = usePins(setup, runs, training);
  const results = shownResults(live, pinned.pins);
  const trail = useTrail(live);
  const shown = results.map((result) => ({ ...result, series: rewindSeries(result.series, rewoundTo) }));

  const isCompact = results.length > MOST_TALL_CARDS - Number(isBesideEditor);
  const view = choices.view === 'curves' && !isCompact ? 'scores' : (choices.view ?? 'scores');
  const mode = view === 'change' ? view : 'scores';
  const parts = isCompact ? [view === 'curves' ? view : 'matrix', 'figures'] : CARD_PARTS;
  const scales = sharedScales(results, { metric, curveMetric, mode });
  const { scale } = scales;
  const arePinsIdle = pinned.training.mode !== 'running' && pinned.training.mode !== 'preparing';

  const taskNames = (live.length > 0 ? taskNamesOf(live[0]) : undefined) ?? training.estimate?.taskNames ?? [];
  const latest = records.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.afterTask ?? 0), 0);
  const compared = live.length > 1 ? results.slice(0, live.length) : results;
  const isOver = training.mode === 'finished' && !rewoundTo;
  const conclusion = isOver ? comparisonSentence(compared, metric, inSentence(lab.metrics[metric])) : undefined;
  const lookBack = (task: number): void => setView({ task: task < latest ? task : undefined });
  // Each panel renders its own menu, so the focus has to be moved to the new one.
  const choosePanel = (next: typeof panel): void => {
    flushSync(() => setView({ panel: next === 'picture' ? undefined : next }));
    side.current?.querySelector('select')?.focus();
  };
  const panels = { ...(views.picture && { picture: views.picture.title }), ...lab.panels, ...SIDE_PANELS };
  const heading = <Select<string> label="Panel" value={panel} choices={panels} onChange={choosePanel} />;
  const lastChosen = records
    .flatMap(({ curve }) => curve.findLast((point) => point.metric === LAMBDA_METRIC) ?? [])
    .at(0);
  const [typed] = experiment.settings.lambda;
  const lambda = Number(typed === AUTO ? (lastChosen?.value ?? experiment.settings.lambdaStart[0]) : typed);
  const probed = { heading, lab, results: shown, dataset };
  const MetricPicker = views.metricSwitch ? Switch : Select;
  const allRecords = results.flatMap(({ series }) => series);
  const notices = dataNotices(allRecords, training.estimate);
  const notes = [views.meaningOf(metric), setup.keys && FROM_A_FILE, ...notices].filter(Boolean).join(' ');

  return (
    <div className={results.length > 2 ? 'results crowded' : 'results'} data-lab={lab.name}>
      <div className="toolbar">
        <MetricPicker
          label="Metric"
          value={metric}
          choices={views.metricSwitch ?? metrics}
          onChange={(next) => setView({ metric: next })}
        />
        <Switch<string>
          label="What the cards show"
          value={view}
          choices={isCompact ? VIEWS : { scores: VIEWS.scores, change: VIEWS.change }}
          onChange={(next) => setView({ view: next === 'scores' ? undefined : (next as LabView['view']) })}
        />
        <span className="legend muted">
          {scale.low.toFixed(1).replace('-', '−')}
          <i style={{ background: scale.gradient }} />
          {scale.high.toFixed(1)}
        </span>
        <label className="task-slider">
          <input
            type="range"
            aria-label="Look back to an earlier task"
            min={1}
            max={Math.max(1, taskNames.length)}
            value={rewoundTo ?? Math.max(1, latest)}
            disabled={latest < 2}
            onChange={({ target }) => lookBack(target.valueAsNumber)}
          />
          <span className="ellipsis">
            {latest > 0 && `after ${briefName(lab, taskNames, Math.min(rewoundTo ?? latest, latest))}`}
          </span>
        </label>
        <span className="note muted">{views.dataNote(setup)}</span>
      </div>

      <div className={isCompact ? 'cards compact' : 'cards'}>
        {training.refusal ? (
          <div className="card refusal" role="alert">
            <p>{training.refusal}</p>
            {views.Remedy && <views.Remedy setup={setup} />}
          </div>
        ) : (
          results.map((result) => (
            <StrategyCard
              key={result.id}
              result={result}
              dataset={dataset}
              scales={scales}
              parts={parts}
              isCompact={isCompact}
              rewoundTo={rewoundTo}
              expectedTasks={training.estimate?.taskNames}
              onPin={showingErrors(() => store.step(togglePin(result.series.map(({ spec }) => spec))))}
              onRun={!result.isLive && arePinsIdle ? () => pinned.training.controls.play() : undefined}
            />
          ))
        )}
      </div>

      <div className="probes" ref={side}>
        {panel === 'trade' ? (
          <TradeOffPanel {...probed} results={results} trail={trail} metric={metric} rewoundTo={rewoundTo} />
        ) : (
          <SidePanel {...probed} name={panel} lambda={lambda} />
        )}
        {views.Ask && <views.Ask {...probed} />}
      </div>

      <footer>
        <p tabIndex={0}>
          {conclusion ?? views.howToRead} <span className="muted">{notes}</span>
        </p>
        <DownstreamScores lab={lab} all={live} />
        <ForecastScores results={results} />
        <UseButton setup={setup} training={training} results={results.filter(({ isLive }) => isLive)} />
        <ExportMenu setup={setup} records={records} />
      </footer>
    </div>
  );
}
