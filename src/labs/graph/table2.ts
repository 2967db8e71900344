// Table 2 of "History Repeats", beside the same figures from the lab's runs.
import type { Column } from '../../results/compare-strategies';
import type { RunRecord } from '../../results/record';
import { figureOf, groupIntoSeries } from '../../results/series';
import type { Estimate } from '../../results/statistics';

export const TABLE2_FIGURES: Column[] = [
  ['Current Hits@10', 'hits10', 'current'],
  ['Current MRR', 'mrr', 'current'],
  ['Average Hits@10', 'hits10', 'average'],
  ['Average MRR', 'mrr', 'average'],
];

/** The paper's figures, by preset and strategy. It calls `full` OURS. */
export const PAPER_SCORES: Record<string, Record<string, number[]>> = {
  'icews-m': {
    ft: [0.503, 0.325, 0.39, 0.239],
    er: [0.491, 0.314, 0.41, 0.252],
    ewc: [0.483, 0.299, 0.448, 0.273],
    tie: [0.548, 0.354, 0.398, 0.235],
    full: [0.565, 0.358, 0.462, 0.28],
  },
  'icews-2m': {
    ft: [0.517, 0.33, 0.411, 0.256],
    er: [0.521, 0.331, 0.424, 0.263],
    ewc: [0.475, 0.294, 0.466, 0.288],
    tie: [0.567, 0.362, 0.428, 0.26],
    full: [0.555, 0.349, 0.473, 0.291],
  },
  gdelt: {
    ft: [0.421, 0.26, 0.351, 0.214],
    er: [0.429, 0.263, 0.356, 0.215],
    ewc: [0.429, 0.262, 0.359, 0.217],
    tie: [0.492, 0.309, 0.322, 0.192],
    full: [0.416, 0.256, 0.365, 0.222],
  },
};

/** The training and test events of a task, from its Table 1. */
export const PAPER_SIZES: Record<string, string> = {
  'icews-m': '13 tasks of 27k/13k',
  'icews-2m': '13 tasks of 50k/25k',
  gdelt: '21 tasks of 38k/13k',
};

export interface Table2Row {
  strategy: string;
  cells: { figure: string; paper: number; ours?: Estimate }[];
}

export function table2Rows(benchmark: string, records: RunRecord[]): Table2Row[] {
  return groupIntoSeries(records).map((series) => {
    const { strategy } = series[0].spec;
    const cells = TABLE2_FIGURES.map(([figure, metric, key], i) => ({
      figure,
      paper: PAPER_SCORES[benchmark][strategy][i],
      ours: figureOf(series, metric, key),
    }));
    return { strategy, cells };
  });
}
