import { version } from '../../../package.json';
import { InputError } from '../../core/errors';
import { count } from '../../core/text';
import { expand, hasEmbeddings, mayDownload } from '../../experiment/runs';
import { fileNameOf, type GivenFile } from '../../io/sources';
import { keysOf } from '../../persistence/archive';
import { savedAs, type Saved } from '../../persistence/history';
import { importSaved, savedFiles, savedSources } from '../../persistence/saved-file';
import { findDataset, storedDataset } from '../services/datasets';
import { download, downloadZip } from '../services/download';
import { showSuccess, showWarning } from '../services/messages';
import { pool } from '../services/pool';
import { archive, runHistory } from '../services/storage';
import { fileStem } from '../services/words';
import { store } from '../state';
import { show } from '../state/changes';
import { checked, type Setup } from '../state/state';
import { titleOf } from './titles';
// Saving an experiment or its embeddings to a file, and opening a saved one.

const savedOf = ({ experiment, origin, keys = keysOf(expand(experiment)) }: Setup): Saved => ({
  ...savedAs(experiment, keys),
  origin,
});

/** An experiment with no name of its own goes by its title and its id, so that no two share a file. */
export async function saveExperiment(setup: Setup & { name?: string }): Promise<void> {
  const saved = savedOf(setup);
  const name = setup.name ?? `${fileStem(titleOf(setup))}-${saved.id.slice(0, 6)}`;
  await downloadZip(`${name}.zip`, await savedFiles(saved, archive));
}

export async function reopen({ experiment, keys, origin, axes }: Saved): Promise<void> {
  const runs = expand(experiment);
  const isOwn = Object.values(keys).join() === Object.values(keysOf(runs)).join();
  const finished = await archive.runs.keys('record');
  // Unfinished runs from another version are not resumed, or they would be labelled with the wrong version.
  const restarts = origin && origin.version !== version && Object.values(keys).some((key) => !finished.has(key));
  const dataset = experiment.data && (await findDataset(experiment.data));
  const results = isOwn || restarts ? {} : { keys, origin };
  store.open(show({ ...checked(experiment, dataset), waitsForClick: mayDownload(runs, dataset), axes, ...results }));
  if (restarts) showWarning(`Version ${origin.version} began these runs, so this one trains them from the start.`);
}

export async function saveEmbeddings(setup: Setup): Promise<void> {
  const { experiment, keys } = savedOf(setup);
  const { data } = experiment;
  const dataset = setup.dataset ?? (data && (await storedDataset(data.checksum, `Its dataset, ${data.name},`)));
  const specs = expand(experiment).filter(hasEmbeddings);
  const files: Record<string, string> = {};
  for (const spec of specs) {
    const weights = await archive.runs.weights(keys[spec.id]);
    if (weights) files[`embeddings-${spec.id}.csv`] = await pool.embeddingsCsv(spec, weights, dataset);
  }
  const [first, ...others] = Object.entries(files);
  const why = 'A run has them once it has finished, unless all the runs together have over 1 GB of weights.';
  if (!first) throw new InputError(`There are no trained embeddings here. ${why}`);
  if (others.length + 1 < specs.length)
    showWarning(`These are the embeddings of ${others.length + 1} of the ${specs.length} runs. ${why}`);
  if (others.length > 0) await downloadZip('forgetting-lab-embeddings.zip', files);
  else download(...first);
}

/** Returns undefined if the files are not a saved experiment. */
export async function openSaved(files: GivenFile[]): Promise<(Saved & { hasRuns: boolean }) | undefined> {
  const sources = await savedSources(files);
  if (!sources) return undefined;
  const { experiment, entry } = await importSaved(sources, archive, runHistory);
  if (!entry) return { ...savedOf({ experiment }), hasRuns: false };
  const [{ path }] = files;
  const name = files.length === 1 ? fileNameOf(path).replace(/\.zip$/i, '') : path.includes('/') && path.split('/')[0];
  if (name && !(await runHistory.isNamed(entry.id))) await runHistory.rename(entry.id, name);
  showSuccess(`Opened ${name || 'the experiment'}, with ${count(entry.finished, 'finished run')}.`);
  return { ...entry, hasRuns: true };
}
