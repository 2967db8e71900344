import type { JSX } from 'react';
import type { RunRecord } from '../../experiment/record';
import { download, downloadZip } from '../download';
import { complain } from '../messages';
import type { Chosen } from '../state/state';
import { Menu } from './Menu';

const FILES = {
  'summary.csv': 'A row for each run and metric: average, current, BWT and more',
  'scores.csv': 'A row for each cell of each matrix',
  'curves.csv': 'A row for each measurement within a task',
  'experiment.json': 'The settings, to run it again here or with the command',
};

const STUDY_FILES = { 'study.csv': "The study's table and findings" };

const SOCIAL_FILES = { 'tasks.csv': 'A row for each task: its domain, its motives, and its score then and now' };
const TRIAL_FILES = { 'downstream.csv': 'A row for each downstream score' };

interface Props {
  chosen: Chosen & { name?: string };
  records: RunRecord[];
}

export function ExportMenu({ chosen, records }: Props): JSX.Element {
  const { experiment } = chosen;
  const finished = records.filter(({ status }) => status === 'finished').length;
  const offered = {
    ...(experiment.study && STUDY_FILES),
    ...FILES,
    ...(experiment.lab === 'social-events' && SOCIAL_FILES),
    ...(records.some(({ status, trials }) => status === 'finished' && trials?.length) && TRIAL_FILES),
  };
  const save = async (name?: string): Promise<void> => {
    const files = (await import('../../experiment/csv')).resultFiles(experiment, records, chosen.origin);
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
        <button key={name} onClick={() => void save(name).catch(complain)}>
          {name}
          <small>{contents}</small>
        </button>
      ))}
      <button onClick={() => void save().catch(complain)}>All of them, as a zip</button>
      <button
        onClick={() =>
          void import('../runs/files').then(({ saveEmbeddings }) => saveEmbeddings(chosen)).catch(complain)
        }
      >
        Trained embeddings
        <small>A CSV for each run, from the weights that it ended with</small>
      </button>
      <button onClick={() => void import('../runs/files').then(({ saveWhole }) => saveWhole(chosen)).catch(complain)}>
        The whole experiment
        <small>One file with its results, weights and checkpoints, to open elsewhere</small>
      </button>
    </Menu>
  );
}
