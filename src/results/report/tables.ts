// A comparison's tables: the scores, and their differences from a baseline.
import { inSentence } from '../../core/text';
import { bySeed, estimateInWords, paired, scoredAmong, watchedMetrics, type SummaryKey } from '../series';
import { estimateOver } from '../statistics';
import { slug, type TableBlock } from './blocks';
import type { Comparison, ReportRow } from './comparisons';

const COLUMNS: [name: string, figure: SummaryKey][] = [
  ['Average', 'average'],
  ['Current', 'current'],
  ['BWT', 'backwardTransfer'],
  ['Forgetting', 'forgetting'],
];

/** A row's number of seeds, and then each column's estimate. */
function cellsOf(valuesOf: (figure: SummaryKey) => Map<number, number>, allSigned = false): string[] {
  const values = COLUMNS.map(([, figure]) => valuesOf(figure));
  return [
    String(Math.max(...values.map(({ size }) => size))),
    ...COLUMNS.map(([, figure], i) =>
      estimateInWords(estimateOver(values[i]), allSigned || figure === 'backwardTransfer'),
    ),
  ];
}

/** Each caption is complete, since a table may be copied into another document. */
export function tablesOf({ lab, title, rows, planned }: Comparison, id: string, baseline?: ReportRow): TableBlock[] {
  const records = rows.flatMap(({ series }) => series);
  const partial = records.length < planned ? ` Partial: ${records.length} of the ${planned} runs have finished.` : '';
  const names = COLUMNS.map(([name]) => name);
  return [...watchedMetrics(records), ...scoredAmong(lab.optionalMetrics ?? [], records)].flatMap((metric) => {
    const subject = `Test ${inSentence(lab.metrics[metric])} on ${title}`;
    const values = ({ series }: ReportRow, figure: SummaryKey): Map<number, number> => bySeed(series, metric, figure);
    const scores: TableBlock = {
      type: 'table',
      id: `${id}-${slug(metric)}`,
      caption: `${subject}. ± is a 95% interval over seeds.${partial}`,
      header: ['Strategy', 'Seeds', ...names],
      rows: rows.map((row) => [row.label, ...cellsOf((figure) => values(row, figure))]),
    };
    if (!baseline || rows.length === 1) return [scores];
    const differences: TableBlock = {
      type: 'table',
      id: `${scores.id}-differences`,
      caption: `${subject}: each row minus ${baseline.label}, paired by seed. Pairs are the seeds that both have, and ± is a 95% interval over them.${partial}`,
      header: ['Strategy', 'Pairs', ...names],
      rows: rows
        .filter((row) => row !== baseline)
        .map((row) => [row.label, ...cellsOf((figure) => paired(values(row, figure), values(baseline, figure)), true)]),
    };
    return [scores, differences];
  });
}
