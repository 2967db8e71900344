import type { JSX } from 'react';
import { labOf } from '../../../experiment/labs';
import { domainsOf } from '../../../results/domains';
import { isFinished, type RunRecord } from '../../../results/record';
import { download, downloadZip } from '../../services/download';
import { showingErrors } from '../../services/messages';
import type { Setup } from '../../state/state';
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
  setup: Setup & { name?: string };
  records: RunRecord[];
}

export function ExportMenu({ setup, records }: Props): JSX.Element {
  const { experiment } = setup;
  const done = records.filter(isFinished);
  const offered = {
    ...(experiment.study && STUDY_FILES),
    ...FILES,
    ...(domainsOf(done).length > 0 && DOMAIN_FILES),
    ...(done.some(({ trials }) => trials?.length) && TRIAL_FILES),
  };
  const save = async (name?: string): Promise<void> => {
    const files = (await import('../../../results/csv')).resultFiles(experiment, records, setup.origin);
    if (name) download(name, files[name]);
    else await downloadZip('forgetting-lab-results.zip', files);
  };
  const saveEmbeddings = showingErrors(async () => (await import('../experiment-files')).saveEmbeddings(setup));
  const saveExperiment = showingErrors(async () => (await import('../experiment-files')).saveExperiment(setup));
  return (
    <Menu label="Export CSV" disabled={done.length === 0 && records.every(({ steps }) => steps === 0)}>
      {done.length < records.length && (
        <p className="help menu-header">
          Only finished runs are exported: {done.length} of {records.length}.
        </p>
      )}
      {Object.entries(offered).map(([name, contents]) => (
        <button key={name} onClick={showingErrors(() => save(name))}>
          {name}
          <small>{contents}</small>
        </button>
      ))}
      <button onClick={showingErrors(() => save())}>All of them, as a zip</button>
      <button hidden={!labOf(experiment).exports?.embeddings} onClick={saveEmbeddings}>
        Trained embeddings
        <small>A CSV for each run, from the weights that it ended with</small>
      </button>
      <button onClick={saveExperiment}>
        The whole experiment
        <small>One file with its results, weights and checkpoints, to open elsewhere</small>
      </button>
    </Menu>
  );
}
