import type { JSX } from 'react';
import { domainsOf } from '../../../results/domains';
import type { RunRecord } from '../../../results/record';
import { download, downloadZip } from '../../services/download';
import { showError } from '../../services/messages';
import type { Chosen } from '../../state/state';
import { Menu } from './Menu';

const FILES = {
  'summary.csv': 'A row for each run and metric: average, current, BWT and more',
  'scores.csv': 'A row for each cell of each matrix',
  'curves.csv': 'A row for each measurement within a task',
  'experiment.json': 'The settings, to run it again here or with the command',
};

const STUDY_FILES = { 'study.csv': "The study's table and findings" };

const DOMAIN_FILES = { 'tasks.csv': 'A row for each task: its domain, its motives, and its score then and now' };
const TRIAL_FILES = { 'downstream.csv': 'A row for each downstream score' };

interface Props {
  chosen: Chosen & { name?: string };
  records: RunRecord[];
}

export function ExportMenu({ chosen, records }: Props): JSX.Element {
  const { experiment } = chosen;
  const done = records.filter(({ status }) => status === 'finished');
  const finished = done.length;
  const offered = {
    ...(experiment.study && STUDY_FILES),
    ...FILES,
    ...(domainsOf(done).length > 0 && DOMAIN_FILES),
    ...(done.some(({ trials }) => trials?.length) && TRIAL_FILES),
  };
  const save = async (name?: string): Promise<void> => {
    const files = (await import('../../../results/csv')).resultFiles(experiment, records, chosen.origin);
    if (name) download(name, files[name]);
    else await downloadZip('forgetting-lab-results.zip', files);
  };
  return (
    <Menu label="Export CSV" disabled={records.every(({ steps, status }) => steps === 0 && status !== 'finished')}>
      {finished < records.length && (
        <p className="help composer">
          Only finished runs are exported: {finished} of {records.length}.
        </p>
      )}
      {Object.entries(offered).map(([name, contents]) => (
        <button key={name} onClick={() => void save(name).catch(showError)}>
          {name}
          <small>{contents}</small>
        </button>
      ))}
      <button onClick={() => void save().catch(showError)}>All of them, as a zip</button>
      <button
        onClick={() =>
          void import('../experiment-files').then(({ saveEmbeddings }) => saveEmbeddings(chosen)).catch(showError)
        }
      >
        Trained embeddings
        <small>A CSV for each run, from the weights that it ended with</small>
      </button>
      <button
        onClick={() => void import('../experiment-files').then(({ saveWhole }) => saveWhole(chosen)).catch(showError)}
      >
        The whole experiment
        <small>One file with its results, weights and checkpoints, to open elsewhere</small>
      </button>
    </Menu>
  );
}
