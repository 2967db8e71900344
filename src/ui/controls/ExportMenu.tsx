import type { JSX } from 'react';
import type { Experiment } from '../../experiment/experiment';
import type { RunRecord } from '../../experiment/record';
import { Menu } from './Menu';
import { download, downloadZip } from '../download';

const FILES = {
  'summary.csv': 'A row for each run and metric: average, current, BWT and more',
  'scores.csv': 'A row for each cell of each matrix',
  'curves.csv': 'A row for each measurement within a task',
  'experiment.json': 'The settings, to run it again here or with the command',
};

const STUDY_FILES = { 'study.csv': "The study's table and findings" };

export function ExportMenu({ experiment, records }: { experiment: Experiment; records: RunRecord[] }): JSX.Element {
  const finished = records.filter(({ status }) => status === 'finished').length;
  const save = async (name?: string): Promise<void> => {
    const files = (await import('../../experiment/csv')).resultFiles(experiment, records);
    if (name) download(name, files[name]);
    else await downloadZip('forgetting-lab-results.zip', files);
  };
  return (
    <Menu label="Export CSV" disabled={finished === 0}>
      {finished < records.length && (
        <p className="help composer">
          Only finished runs are exported: {finished} of {records.length}.
        </p>
      )}
      {Object.entries({ ...(experiment.study && STUDY_FILES), ...FILES }).map(([name, contents]) => (
        <button key={name} onClick={() => void save(name)}>
          {name}
          <small>{contents}</small>
        </button>
      ))}
      <button onClick={() => void save()}>All of them, as a zip</button>
    </Menu>
  );
}
