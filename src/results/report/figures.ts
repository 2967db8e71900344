// A comparison's figures: the rows' averages together, and then each row's matrix and curves.
import { max, range } from 'd3-array';
import { chunks } from '../../core/arrays';
import { capitalised, count, inSentence } from '../../core/text';
import { CURVE_SAMPLE } from '../../training/measure';
import type { Matrix } from '../../training/summary';
import { figureOf, meanCurve, meanMatrix, taskNamesOf, watchedMetrics, type Series } from '../series';
import { chartSvg, DISTINCT_LINES, plotSvg } from '../svg';
import { FIGURES, slug, type FigureBlock } from './blocks';
import type { Comparison, ReportRow } from './comparisons';
import { matrixSvg } from './matrix-svg';

/** With more, the numbers would be too small to read on a page. */
const MOST_IN_A_MATRIX = 15;
const LONGEST_NAME = 26;

/** What the figures of one metric share. */
interface Subject {
  metric: string;
  name: string;
  /** The data and how it was scored. */
  on: string;
  tasks: number;
  /** The highest score in any row's matrix. */
  most: number;
}

type Drawn = Pick<FigureBlock, 'caption' | 'svg'>;

/** Task numbers, evenly spread from the first to the last. */
function someTasks(tasks: number, most: number): number[] {
  return tasks <= most ? range(1, tasks + 1) : range(most).map((i) => 1 + Math.round((i * (tasks - 1)) / (most - 1)));
}

const ifSome = (shown: number[], tasks: number): string =>
  shown.length < tasks ? ` It shows ${shown.length} of the ${tasks} tasks.` : '';

function taskLabel(series: Series, task: number): string {
  const name = taskNamesOf(series)?.[task - 1] ?? `Task ${task}`;
  const letters = [...name];
  const brief = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join('')}…` : name;
  return name === `Task ${task}` ? name : `${task}: ${brief}`;
}

function averages(rows: ReportRow[], { metric, name, on, tasks }: Subject): Drawn[] {
  const all = range(1, tasks + 1);
  const lines = rows
    .map(({ label, series }) => ({ name: label, points: all.map((task) => figureOf(series, metric, 'average', task)) }))
    .filter(({ points }) => points.filter(Boolean).length > 1);
  const [title, yLabel] = [`Average ${name} on ${on}`, `Average ${name}`];
  return chunks(lines, DISTINCT_LINES).map((some) => ({
    caption: `Average test ${name} on the tasks so far. Bands are 95% intervals over seeds, cut at the plot's edge.`,
    svg: chartSvg({ title, xLabel: 'Tasks learned', yLabel, ticks: all.map(String), lines: some }),
  }));
}

function matrix({ label, series }: ReportRow, scores: Matrix, { name, on, tasks, most }: Subject): Drawn | undefined {
  const shown = someTasks(tasks, MOST_IN_A_MATRIX);
  const rows = [0, ...shown]
    .filter((after) => scores[after])
    .map((after) => ({
      name: after === 0 ? 'Untrained' : taskLabel(series, after),
      cells: shown.map((task) => scores[after][task - 1]),
      learned: shown.indexOf(after),
    }));
  if (rows.length === 0) return undefined;
  return {
    caption: `${label}: test ${name} on each task after each task, as the mean of ${count(series.length, 'seed')}. Darker is higher, and the task just learned is outlined.${ifSome(shown, tasks)}`,
    svg: matrixSvg({ title: `${label}: ${name} on ${on}`, columns: shown.map(String), rows, most }),
  };
}

function curves({ label, series }: ReportRow, { metric, name, on, tasks }: Subject): Drawn | undefined {
  const shown = someTasks(tasks, DISTINCT_LINES);
  const lines = shown
    .map((task) => ({ name: taskLabel(series, task), points: meanCurve(series, metric, task) }))
    .filter(({ points }) => points.length > 0);
  if (lines.length === 0) return undefined;
  return {
    caption: `${label}: ${name} during training, on up to ${CURVE_SAMPLE} test examples of each task, as the mean of ${count(series.length, 'seed')}.${ifSome(shown, tasks)}`,
    svg: plotSvg({
      title: `${label}: ${name} on ${on}`,
      xLabel: 'Tasks learned',
      yLabel: capitalised(name),
      span: [0, tasks],
      ticks: range(tasks + 1).map((at) => ({ at, label: String(at) })),
      lines,
    }),
  };
}

export function figuresOf({ lab, title, rows }: Comparison, id: string): FigureBlock[] {
  return watchedMetrics(rows.flatMap(({ series }) => series)).flatMap((metric) => {
    const matrices = rows.map(({ series }) => meanMatrix(series, metric));
    const subject: Subject = {
      metric,
      name: inSentence(lab.metrics[metric]),
      on: title,
      tasks: max(matrices, ({ length }) => length - 1) ?? 0,
      most: max(matrices.flat(2)) || 1,
    };
    // The numbers keep names apart, whatever a slug leaves out.
    const block = (name: string, drawn?: Drawn): FigureBlock[] =>
      drawn ? [{ type: 'figure', path: `${FIGURES}/${id}-${slug(metric)}-${name}`, ...drawn }] : [];
    return [
      ...averages(rows, subject).flatMap((drawn, i) => block(`average-${i + 1}`, drawn)),
      ...rows.flatMap((row, i) => [
        ...block(`matrix-${i + 1}-${slug(row.strategy.name)}`, matrix(row, matrices[i], subject)),
        ...block(`curves-${i + 1}-${slug(row.strategy.name)}`, curves(row, subject)),
      ]),
    ];
  });
}
