import type { StudyDesign } from '../experiment/lab';
import { studyOf } from '../experiment/studies';
import type { Chart } from './chart';
import type { RunRecord } from './record';
import { groupIntoSeries, type Series } from './series';
import type { Estimate } from './statistics';

export interface Finding {
  /** The paper's claim, which holds if `gap` is above zero. */
  claim: string;
  gap?: Estimate;
}

export interface StudyResult {
  chart: Omit<Chart, 'title'>;
  table: {
    heading: string;
    columns: { name: string; signed?: boolean }[];
    rows: { name: string; cells: (Estimate | undefined)[] }[];
  };
  findings: Finding[];
  /** What the findings' gaps are in, such as "average MRR". */
  measure: string;
}

export interface Study extends StudyDesign {
  analyse(all: Series[]): StudyResult;
}

export const tasksIn = (all: Series[]): number =>
  Math.max(0, ...all.map((series) => series.find(({ outline }) => outline)?.outline?.taskNames.length ?? 0));

/** Each claim reads "a above b". */
export function findingsOf(claims: string[], gapBetween: (a: string, b: string) => Estimate | undefined): Finding[] {
  return claims.map((claim) => {
    const [a, b] = claim.split(' above ');
    return { claim, gap: gapBetween(a, b) };
  });
}

/** A chart and a table of the same estimates. Each line is a column, and each tick a row. */
export function withTable(
  chart: StudyResult['chart'],
  heading = chart.xLabel,
  columns: StudyResult['table']['columns'] = chart.lines.map(({ name }) => ({ name })),
): Pick<StudyResult, 'chart' | 'table'> {
  const rows = chart.ticks.map((name, i) => ({ name, cells: chart.lines.map(({ points }) => points[i]) }));
  return { chart, table: { heading, columns, rows } };
}

export function verdictOn({ gap }: Finding): string {
  if (!gap) return 'not run';
  if (gap.margin === undefined) return 'one seed cannot tell';
  if (Math.abs(gap.mean) <= gap.margin) return 'within the spread of seeds';
  return gap.mean > 0 ? 'holds' : 'reversed';
}

export function analyseStudy(study: string, records: RunRecord[]): StudyResult {
  return (studyOf(study, records[0].spec) as Study).analyse(groupIntoSeries(records));
}
