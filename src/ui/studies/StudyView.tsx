import type { JSX } from 'react';
import type { RunRecord } from '../../experiment/record';
import { estimateInWords, groupIntoSeries } from '../../experiment/series';
import { studyOf, verdictOn } from '../../experiment/studies';
import { ChartPlot } from '../plots/ChartPlot';

export function StudyView({ study, records }: { study: string; records: RunRecord[] }): JSX.Element {
  const { title, summary, analyse } = studyOf(study, records[0].spec);
  const { chart, table, findings, measure } = analyse(groupIntoSeries(records));
  return (
    <>
      <div className="figure-row">
        <section className="card figure">
          <h3>{title}</h3>
          <ChartPlot chart={{ ...chart, title }} />
        </section>
        <section className="card findings">
          <h3>The paper found</h3>
          <p>{summary}</p>
          <table className="numbers" aria-label="Findings">
            <thead>
              <tr>
                <th>Finding</th>
                <th>Here, in {measure}, paired by seed</th>
              </tr>
            </thead>
            <tbody>
              {findings.map((finding) => (
                <tr key={finding.claim}>
                  <th scope="row">{finding.claim}</th>
                  <td>
                    {estimateInWords(finding.gap, true)}{' '}
                    {finding.gap && <b data-verdict={verdictOn(finding)}>{verdictOn(finding)}</b>}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      </div>
      <section className="card scrolls">
        <table className="numbers" aria-label={`${title}: results`}>
          <thead>
            <tr>
              <th>{table.heading}</th>
              {table.columns.map(({ name }) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map(({ name, cells }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {cells.map((cell, i) => (
                  <td key={i}>{estimateInWords(cell, table.columns[i].signed)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}
