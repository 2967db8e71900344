import type { JSX } from 'react';
import { studyOf } from '../../../experiment/studies';
import type { RunRecord } from '../../../results/record';
import { estimateInWords } from '../../../results/series';
import { analyseStudy, verdictOn } from '../../../results/study';
import { NumberTable } from '../../components/controls/Table';
import { ChartPlot } from '../../components/plots/ChartPlot';

export function StudyView({ study, records }: { study: string; records: RunRecord[] }): JSX.Element {
  const { title, summary, isOurs } = studyOf(study, records[0].spec);
  const { chart, table, findings, measure } = analyseStudy(study, records);
  return (
    <>
      <div className="figure-row">
        <section className="card figure">
          <h3>{title}</h3>
          <ChartPlot chart={{ ...chart, title }} />
        </section>
        <section className="card findings">
          <h3>{isOurs ? 'The question' : 'The paper found'}</h3>
          <p>{summary}</p>
          <NumberTable
            label="Findings"
            columns={['Finding', `Here, in ${measure}, paired by seed`]}
            rows={findings.map((finding) => [
              finding.claim,
              <>
                {estimateInWords(finding.gap, true)}{' '}
                {finding.gap && <b data-verdict={verdictOn(finding)}>{verdictOn(finding)}</b>}
              </>,
            ])}
          />
        </section>
      </div>
      <section className="card scrolls" tabIndex={0} aria-label="Results">
        <NumberTable
          label={`${title}: results`}
          columns={[table.heading, ...table.columns.map(({ name }) => name)]}
          rows={table.rows.map(({ name, cells }) => [
            name,
            ...cells.map((cell, i) => estimateInWords(cell, table.columns[i].signed)),
          ])}
        />
      </section>
    </>
  );
}
