import { useState, type JSX } from 'react';
import { CURVE_SAMPLE, sampleName } from '../../continual/measure';
import type { CurvePoint } from '../../continual/state';
import { inSentence } from '../../core/text';
import type { Dataset } from '../../data/dataset';
import { leaders, meanMatrix, taskNamesOf, type Series } from '../../experiment/series';
import { strategyOf } from '../../labs/strategies';
import { labOf } from '../../labs';
import type { Scale } from '../plots/colours';
import { curvesFigure } from '../plots/curves';
import { MatrixPlot, type Reading } from '../plots/MatrixPlot';
import { Plot } from '../plots/Plot';
import { LossesDialog } from '../probes/LossesDialog';
import { useStable } from '../useStable';
import { count } from '../words';
import { differingKeys, isFinished, settingsInWords, SLIDERS, type Entry } from './entries';
import { Figures } from './Figures';
import { rewind } from './rewind';
import { retentionSentence } from './sentences';
import { useGhost } from './useGhost';

interface Props {
  entry: Entry;
  metric: string;
  curveMetric: string;
  dataset?: Dataset;
  reading: Reading;
  /** Of the matrix, its sentence, the curves and the figures. */
  parts: readonly string[];
  isCompact?: boolean;
  scale: Scale;
  ceiling: number;
  rewoundTo?: number;
  /** For drawing the empty matrix before the run has begun. */
  expectedTasks?: string[];
  onPin?: () => void;
  /** For a pin that a link brought, if it waits for a click. */
  onRun?: () => void;
}

function curvesOf(series: Series, shown: string): CurvePoint[][] {
  return leaders(series).map(({ curve }) => curve.filter(({ metric }) => metric === sampleName(shown)));
}

/** The sliders that it reads, its seeds, and what the faded result had instead. */
function subtitle(series: Series, ghost?: Series): string {
  const [{ spec }] = series;
  const seeds = series.length > 1 ? [`mean of ${count(leaders(series).length, 'seed')}`] : [];
  const changed = ghost && settingsInWords(ghost[0].spec, differingKeys(spec, ghost[0].spec));
  const before = ghost && changed ? [`was ${changed.join(', ') || count(ghost.length, 'seed')}`] : [];
  const { methods, baseline } = strategyOf(spec.strategy);
  const plain = methods.length > 0 ? [] : [baseline ? 'Never trained; reads earlier events' : 'No safeguard'];
  return [...plain, ...settingsInWords(spec, SLIDERS), ...seeds, ...before].join(' · ');
}

export function StrategyCard({
  entry,
  metric,
  curveMetric,
  dataset,
  reading,
  parts,
  isCompact,
  scale,
  ceiling,
  rewoundTo,
  expectedTasks,
  onPin,
  onRun,
}: Props): JSX.Element {
  const { title, isPinned } = entry;
  const [cell, setCell] = useState<{ after: number; on: number }>();
  const earlier = useGhost(entry.series);
  const { metrics, chance } = labOf(entry.series[0].spec);
  const earlierNames = earlier && taskNamesOf(earlier);
  const taskNames = taskNamesOf(entry.series) ?? expectedTasks ?? earlierNames ?? [];
  const comparable = earlierNames?.join() === taskNames.join() ? earlier : undefined;
  const { outline } = entry.series[0];
  const about =
    outline?.taskNames.join() === taskNames.join() ? outline.taskFacts?.map((facts) => facts.about) : undefined;
  const series = entry.series.map((record) => rewind(record, rewoundTo));
  const ghost = comparable?.map((record) => rewind(record, rewoundTo));
  const matrix = meanMatrix(series, metric);
  const failure = series.find((record) => record.failure)?.failure;
  const details = subtitle(series, ghost);
  const figure = useStable(
    () =>
      curvesFigure({
        seeds: curvesOf(series, curveMetric),
        ghost: ghost && curvesOf(ghost, curveMetric),
        taskNames,
        ceiling,
        chance,
      }),
    [comparable, curveMetric, taskNames.join(), ceiling, ...leaders(series).map(({ curve }) => curve)],
  );

  return (
    <section className={entry.isLive ? 'card strategy' : 'card strategy pinned'} aria-label={title}>
      <header>
        <h3 title={title}>{title}</h3>
        <p className="help" title={details}>
          {details}
        </p>
        {onPin && (
          <button
            className="link"
            aria-pressed={isPinned}
            disabled={!isPinned && !isFinished(entry.series)}
            title="A pinned result stays, to compare with, when the settings change."
            onClick={onPin}
          >
            {isPinned ? 'Unpin' : 'Pin'}
          </button>
        )}
      </header>
      {onRun && !isFinished(entry.series) && <button onClick={onRun}>Train the pinned runs</button>}
      {parts.includes('matrix') && (
        <MatrixPlot
          label={`${reading === 'change' ? 'Change in ' : ''}${metrics[metric]} with ${title}`}
          {...{ taskNames, about, matrix, scale }}
          reading={reading}
          onCell={(after, on) => setCell({ after, on })}
          ghost={ghost && meanMatrix(ghost, metric)}
        />
      )}
      {(failure ?? parts.includes('sentence')) && (
        <p className={failure ? 'sentence refusal' : 'sentence'} role={failure && 'alert'}>
          {failure ??
            (isFinished(series) && matrix.length === 0
              ? 'This data has too few answers of that kind to score.'
              : undefined) ??
            retentionSentence(matrix, taskNames, inSentence(metrics[metric]), chance)}
        </p>
      )}
      {parts.includes('curves') && !isCompact && (
        <h4 title={`Measured on up to ${CURVE_SAMPLE} of each task's test events.`}>
          {metrics[curveMetric]} during training
        </h4>
      )}
      {parts.includes('curves') && (
        <Plot figure={figure} label={`${metrics[curveMetric]} on each task with ${title}`} />
      )}
      {parts.includes('figures') && (
        <Figures
          series={leaders(series)}
          ghost={ghost}
          metric={metric}
          afterTask={matrix.length - 1}
          ghostAfterTask={rewoundTo}
        />
      )}
      {cell && (
        <LossesDialog
          {...{ title, dataset, metric, ...cell }}
          record={entry.series[0]}
          onClose={() => setCell(undefined)}
        />
      )}
    </section>
  );
}
