import type { JSX } from 'react';
import { mean } from '../../../core/arrays';
import type { SettingValues } from '../../../core/settings';
import { dataName } from '../../../experiment/experiment';
import { labOf } from '../../../experiment/labs';
import { codeInWords, isOutside } from '../../../experiment/runs';
import { calendarSettings } from '../../../io/calendar';
import type { HistoryEntry } from '../../../persistence/history';
import { eventsUsed } from '../../../results/outline';
import { isFinished, type RunRecord } from '../../../results/record';
import {
  estimateInWords,
  figureOf,
  groupIntoSeries,
  mainMetric,
  meanMatrix,
  taskNamesOf,
  type Series,
} from '../../../results/series';
import { durationInWords } from '../../../runtime/time-estimate';
import { NumberTable } from '../../components/controls/Table';
import { scoreScale } from '../../components/plots/colours';
import { MatrixPlot } from '../../components/plots/MatrixPlot';
import { DataName } from '../../components/plots/SaveMenu';
import { differingKeys, strategyInWords } from '../../components/shown-results';
import { titleOf } from '../../components/titles';

export interface Opened {
  entry: HistoryEntry;
  records: RunRecord[];
}

const MOST_MATRICES = 12;
const HEADINGS = ['Seeds', 'Average', 'Current', 'BWT', 'Events used', 'Stored events', 'Time a run'];

function figures(series: Series, metric: string): (string | number)[] {
  const finished = series.filter(isFinished);
  const isKnown = finished.length > 0 && !isOutside(series[0].spec);
  const typical = (of: (record: RunRecord) => number): number => mean(finished.map(of));
  return [
    finished.length < series.length ? `${finished.length} of ${series.length}` : series.length,
    estimateInWords(figureOf(series, metric, 'average')),
    estimateInWords(figureOf(series, metric, 'current')),
    estimateInWords(figureOf(series, metric, 'backwardTransfer'), true),
    eventsUsed(series) || '–',
    isKnown ? Math.round(typical(({ storedEvents }) => storedEvents)).toLocaleString('en') : '–',
    isKnown ? durationInWords(typical(({ seconds }) => seconds)) : '–',
  ];
}

/** The results of some experiments of one lab, side by side. It needs neither their data nor a worker. */
export function Comparison({ opened }: { opened: Opened[] }): JSX.Element {
  const lab = labOf(opened[0].entry.experiment);
  const metric = mainMetric(opened.flatMap(({ records }) => records));
  const all = opened.flatMap(({ entry, records }) => groupIntoSeries(records).map((series) => ({ entry, series })));
  // Each run is compared with one merged spec, so that a large sweep is not compared pair by pair.
  const settings = Object.assign({}, ...all.map(({ series }) => series[0].spec.settings)) as SettingValues;
  const common = { ...all[0].series[0].spec, settings };
  const isOneDataset = new Set(opened.map(({ entry }) => entry.experiment.data?.checksum)).size === 1;
  // What a dataset's step numbers mean is no difference between experiments on two datasets.
  const differing = [...new Set(all.flatMap(({ series }) => differingKeys(series[0].spec, common)))].filter(
    (key) => isOneDataset || !(key in calendarSettings),
  );
  const rows = all.map(({ entry, series }) => ({
    entry,
    series,
    label: [...strategyInWords(series[0].spec, differing), ...codeInWords(series[0].spec)].join(', '),
    origin: opened.length > 1 ? titleOf(entry) : undefined,
  }));
  const drawn = rows.slice(0, MOST_MATRICES).map((row) => ({ ...row, matrix: meanMatrix(row.series, metric) }));
  const scale = scoreScale([0, 0.6, ...drawn.flatMap(({ matrix }) => matrix.flat())]);

  return (
    <>
      {!isOneDataset && (
        <p className="muted">These are of different datasets, so their scores do not measure the same thing.</p>
      )}
      <div className="card scrolls" tabIndex={0}>
        <NumberTable
          label={`${lab.metrics[metric]} compared`}
          columns={[`Test ${lab.metrics[metric]}`, ...HEADINGS]}
          rows={rows.map(({ series, label, origin }) => [
            <>
              {label} <small className="muted">{origin}</small>
            </>,
            ...figures(series, metric),
          ])}
        />
      </div>
      <div className="matrices">
        {drawn.map(({ entry, series, label, origin, matrix }, place) => {
          const taskNames = taskNamesOf(series);
          return (
            taskNames && (
              <section key={place} className="card">
                <h3>{label}</h3>
                <p className="help">{origin}</p>
                <DataName value={dataName(entry.experiment)}>
                  <MatrixPlot
                    label={`${lab.metrics[metric]} with ${label}`}
                    mode="scores"
                    lab={lab}
                    taskNames={taskNames}
                    matrix={matrix}
                    scale={scale}
                  />
                </DataName>
              </section>
            )
          );
        })}
      </div>
      {rows.length > drawn.length && <p className="muted">The first {MOST_MATRICES} matrices are shown.</p>}
    </>
  );
}
