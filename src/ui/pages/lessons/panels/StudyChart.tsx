import type { JSX } from 'react';
import { studyOf } from '../../../../experiment/studies';
import type { RunRecord } from '../../../../results/record';
import { analyseStudy } from '../../../../results/study';
import { ProbeCard } from '../../../components/panels/ProbeCard';
import { ChartPlot } from '../../../components/plots/ChartPlot';

/** A study's figure, of a step's runs. */
export function StudyChart({ study, records }: { study: string; records: RunRecord[] }): JSX.Element {
  const { title } = studyOf(study, records[0].spec);
  return (
    <ProbeCard heading={<h3>{title}</h3>} caption="The Studies tab has this at full size, over several seeds.">
      <ChartPlot chart={{ ...analyseStudy(study, records).chart, title }} isNarrow />
    </ProbeCard>
  );
}
