import { useState, type JSX } from 'react';
import { count, inSentence } from '../../../core/text';
import type { Dataset } from '../../../datasets/dataset';
import { labOf, nounOf } from '../../../experiment/labs';
import { codeInWords } from '../../../experiment/runs';
import { strategyOfRun } from '../../../experiment/strategies';
import { viewsOf } from '../../../labs/views';
import { SLIDERS } from '../../../methods/shared/settings';
import { chanceIn, furthestRuns, meanMatrix, taskNamesOf, type Series } from '../../../results/series';
import { CURVE_SAMPLE } from '../../../training/measure';
import { curvesFigure } from '../../components/plots/curves';
import { MatrixPlot } from '../../components/plots/MatrixPlot';
import { Plot } from '../../components/plots/Plot';
import { differingKeys, allFinished, settingsInWords, type ShownResult } from '../../components/shown-results';
import { useStable } from '../../components/useStable';
import { Figures } from './Figures';
import { LossesDialog } from './LossesDialog';
import { rewindSeries } from './rewind';
import type { CardScales } from './scales';
import { retentionSentence } from './sentences';
import { usePrevious } from './usePrevious';

interface Props {
  result: ShownResult;
  dataset?: Dataset;
  scales: CardScales;
  /** Any of the matrix, its sentence, the curves and the figures. */
  parts: readonly string[];
  isCompact?: boolean;
  rewoundTo?: number;
  /** For drawing the empty matrix before the run has begun. */
  expectedTasks?: string[];
  onPin?: () => void;
  /** For a pin that a link brought, if it waits for a click. */
  onRun?: () => void;
}

/** The sliders that it reads, its seeds, and what the faded result had instead. */
function subtitle(series: Series, previous?: Series): string {
  const [{ spec }] = series;
  const seeds = series.length > 1 ? [`mean of ${count(furthestRuns(series).length, 'seed')}`] : [];
  const changed = previous ? settingsInWords(previous[0].spec, differingKeys(spec, previous[0].spec)) : [];
  if (previous && codeInWords(previous[0].spec).join() !== codeInWords(spec).join()) changed.push('before the edit');
  const before = previous ? [`was ${changed.join(', ') || count(previous.length, 'seed')}`] : [];
  const { methods, baseline } = strategyOfRun(spec);
  const own = methods.flatMap(({ ownKeys = {} }) => Object.values(ownKeys));
  const plain = methods.length > 0 ? [] : [baseline ? 'Never trained; reads earlier events' : 'No protection'];
  return [...plain, ...settingsInWords(spec, [...SLIDERS, ...own]), ...seeds, ...before].join(' · ');
}

export function StrategyCard(props: Props): JSX.Element {
  const { result, dataset, scales, parts, isCompact, rewoundTo, expectedTasks, onPin, onRun } = props;
  const { metric, curveMetric, mode, scale, yMax } = scales;
  const { title, isPinned } = result;
  const [cell, setCell] = useState<{ after: number; on: number }>();
  const earlier = usePrevious(result.series);
  const lab = labOf(result.series[0].spec);
  const { metrics } = lab;
  const earlierNames = earlier && taskNamesOf(earlier);
  const taskNames = taskNamesOf(result.series) ?? expectedTasks ?? earlierNames ?? [];
  const comparable = earlierNames?.join() === taskNames.join() ? earlier : undefined;
  const { outline } = result.series[0];
  const about =
    outline?.taskNames.join() === taskNames.join() ? outline.taskFacts?.map((facts) => facts.about) : undefined;
  const series = rewindSeries(result.series, rewoundTo);
  const previous = comparable && rewindSeries(comparable, rewoundTo);
  const matrix = meanMatrix(series, metric);
  const failure = series.find((record) => record.failure)?.failure;
  const sentence =
    allFinished(series) && matrix.length === 0
      ? 'This data has too few answers of that kind to score.'
      : retentionSentence(lab, matrix, taskNames, inSentence(metrics[metric]), chanceIn(series));
  const details = subtitle(series, previous);
  const figure = useStable(
    () => curvesFigure({ series, previous, metric: curveMetric, taskNames, yMax, lab }),
    [
      comparable,
      curveMetric,
      taskNames.join(),
      yMax,
      chanceIn(series),
      // A run that has not started has a new empty list each time.
      ...furthestRuns(series).map(({ curve }) => curve.length && curve),
    ],
  );

  return (
    <section className={result.isLive ? 'card strategy' : 'card strategy pinned'} aria-label={title}>
      <header>
        <h3 className="ellipsis" title={title}>
          {title}
        </h3>
        <p className="help ellipsis" title={details}>
          {details}
        </p>
        {onPin && (
          <button
            className="link"
            aria-pressed={isPinned}
            disabled={!isPinned && !allFinished(result.series)}
            title="A pinned result stays, to compare with, when the settings change."
            onClick={onPin}
          >
            {isPinned ? 'Unpin' : 'Pin'}
          </button>
        )}
      </header>
      {onRun && !allFinished(result.series) && <button onClick={onRun}>Train the pinned runs</button>}
      {parts.includes('matrix') && (
        <MatrixPlot
          label={`${mode === 'change' ? 'Change in ' : ''}${metrics[metric]} with ${title}`}
          lab={lab}
          taskNames={taskNames}
          about={about}
          matrix={matrix}
          scale={scale}
          mode={mode}
          onCell={viewsOf({ lab: lab.name }).lossColumns && ((after, on) => setCell({ after, on }))}
          previous={previous && meanMatrix(previous, metric)}
        />
      )}
      {(failure ?? parts.includes('sentence')) && (
        <p className={failure ? 'sentence refusal' : 'sentence'} role={failure && 'alert'}>
          {failure ?? sentence}
        </p>
      )}
      {parts.includes('curves') && !isCompact && (
        <h4 title={`Measured on up to ${CURVE_SAMPLE} of each task's test ${nounOf(lab)}s.`}>
          {metrics[curveMetric]} during training
        </h4>
      )}
      {parts.includes('curves') && (
        <Plot figure={figure} label={`${metrics[curveMetric]} on each task with ${title}`} />
      )}
      {parts.includes('figures') && (
        <Figures
          series={furthestRuns(series)}
          previous={previous}
          metric={metric}
          afterTask={failure ? 0 : matrix.length - 1}
          previousAfterTask={rewoundTo}
        />
      )}
      {cell && (
        <LossesDialog
          result={result}
          dataset={dataset}
          metric={metric}
          cell={cell}
          onClose={() => setCell(undefined)}
        />
      )}
    </section>
  );
}
