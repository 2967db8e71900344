import type { JSX } from 'react';
import { InputError } from '../../../core/errors';
import { count } from '../../../core/text';
import { dataName } from '../../../experiment/experiment';
import { experimentFrom } from '../../../experiment/experiment-file';
import { labs } from '../../../experiment/labs';
import type { HistoryEntry } from '../../../persistence/history';
import { recordsOf } from '../../../persistence/saved-file';
import { Alert } from '../../components/controls/Alert';
import { ExportMenu } from '../../components/controls/ExportMenu';
import { FilePicker } from '../../components/controls/FilePicker';
import { Renamable } from '../../components/controls/Renamable';
import { reopen, saveExperiment } from '../../components/experiment-files';
import { changesInWords, isComplete, originInWords, titleOf } from '../../components/titles';
import { useProbe } from '../../components/useProbe';
import { showingErrors } from '../../services/messages';
import { archive, nextRevision, runHistory, useStorage } from '../../services/storage';
import { abandon, isOpenHere } from '../../services/useScheduler';
import { store, usePage } from '../../state';
import { showRuns } from '../../state/changes';
import { openFiles } from '../open-files';
import { Comparison, type Opened } from './Comparison';
import { RunList } from './RunList';
import { StorageCard } from './StorageCard';
import './runs.css';

const MOST_COMPARED = 30;
const MOST_NAMED = 10;

/** An entry from an earlier version gains the settings that have come since. */
async function opened(stored: HistoryEntry): Promise<Opened> {
  const { plugins: code, ...rest } = stored.experiment;
  const entry = { ...stored, experiment: experimentFrom({ ...rest, code }).experiment };
  return { entry, records: await recordsOf(entry, archive) };
}

async function erase(entries: HistoryEntry[]): Promise<void> {
  await runHistory.delete(entries.map(({ id }) => id));
  await archive.delete(await runHistory.unlisted(entries.flatMap(({ keys }) => Object.values(keys))));
  nextRevision();
}

async function remove(entries: HistoryEntry[]): Promise<void> {
  const names = entries
    .slice(0, MOST_NAMED)
    .map((entry) => `• ${[titleOf(entry), changesInWords(entry.experiment)].filter(Boolean).join(' · ')}`);
  const rest = entries.length > MOST_NAMED ? [`• and ${entries.length - MOST_NAMED} more`] : [];
  const question = `Delete ${count(entries.length, 'experiment')}, with the results and checkpoints? Files that you saved are not touched.`;
  if (!confirm([question, ...names, ...rest].join('\n'))) return;
  for (const { id } of entries) await abandon(id);
  for (const entry of entries.filter(({ id, isRunning }) => isRunning && !isOpenHere(id)))
    if (await archive.isAnyLocked(Object.values(entry.keys)))
      throw new InputError(`${titleOf(entry)} is being trained in another tab. Stop it there, and then delete it.`);
  await erase(entries);
  store.adjust((state) => ({ ...state, ticked: [] }));
}

export default function RunsPage(): JSX.Element {
  const revision = useStorage().historyRevision;
  const selected = usePage((state) => state.ticked);
  const listing = useProbe(String(revision), () => runHistory.list()).value;
  const { entries = [], unavailable = [], newer = 0 } = listing ?? {};
  const ticked = entries.filter(({ id }) => selected.includes(id));
  // With none ticked, the newest is on show.
  const compared = ticked.length > 0 ? ticked : entries.slice(0, 1);
  const { value = [], failure } = useProbe(JSON.stringify(compared.map(({ id, time, name }) => [id, time, name])), () =>
    Promise.all(compared.slice(0, MOST_COMPARED).map(opened)),
  );
  const shown = value.filter(({ entry }) => compared.some(({ id }) => id === entry.id));
  const only = compared.length === 1 ? shown.at(0) : undefined;

  return (
    <main className="with-sidebar runs">
      <aside>
        <div className="settings">
          <section>
            <div className="row">
              <FilePicker onPick={openFiles}>Open a file</FilePicker>
              <FilePicker folder onPick={openFiles}>
                Open a folder
              </FilePicker>
            </div>
            <p className="help">A saved experiment, a folder that the command wrote, or a class&apos;s hand-ins.</p>
            {newer > 0 && (
              <p className="help refusal">
                {count(newer, 'experiment')} here can be opened only by a newer version of Forgetting Lab.
              </p>
            )}
            {unavailable.length > 0 && (
              <p className="help">
                {count(unavailable.length, 'experiment')} here cannot be opened without a method, lab or setting that
                this build lacks.{' '}
                <button
                  className="link"
                  onClick={showingErrors(() => confirm('Delete them, with their results?') && erase(unavailable))}
                >
                  Delete them
                </button>
              </p>
            )}
          </section>
          <RunList
            entries={entries}
            selected={ticked.map(({ id }) => id)}
            onSelect={(ids) => store.adjust(showRuns(ids))}
          />
        </div>
        <StorageCard />
      </aside>

      <div className="study">
        {!listing ? (
          <p className="muted">Loading…</p>
        ) : compared.length === 0 ? (
          <div className="card intro">
            <h2>No experiments yet</h2>
            <p>
              Whatever you train in the Lab or the Studies is kept here. A saved experiment opens here too, and so does
              a folder that the command wrote.
            </p>
          </div>
        ) : (
          <header className="row wrap">
            {only ? (
              <>
                <Renamable
                  key={only.entry.id}
                  name={titleOf(only.entry)}
                  onRename={showingErrors((name) => runHistory.rename(only.entry.id, name))}
                />
                <button className="primary" onClick={showingErrors(() => reopen(only.entry))}>
                  {isComplete(only.entry) ? 'Reopen' : 'Carry on'}
                </button>
                <button onClick={showingErrors(() => saveExperiment(only.entry))}>Save to a file</button>
                <ExportMenu setup={only.entry} records={only.records} />
              </>
            ) : (
              <h2>
                {count(compared.length, 'experiment')}
                {compared.length > MOST_COMPARED && `, of which the latest ${MOST_COMPARED} are shown`}
              </h2>
            )}
            <button onClick={showingErrors(() => remove(compared))}>Delete</button>
          </header>
        )}
        {only && (
          <p className="muted">
            {[dataName(only.entry.experiment), changesInWords(only.entry.experiment)].filter(Boolean).join(' · ')}.{' '}
            {originInWords(only.entry)} Tick several to compare them.
          </p>
        )}
        {listing && selected.length > 0 && ticked.length === 0 && (
          <p className="muted">The experiment that this link names is not in this browser.</p>
        )}
        <Alert className="card refusal" text={failure} />
        {labs.all.map(({ name: lab }) => {
          const ofLab = shown.filter(({ entry }) => entry.experiment.lab === lab);
          return ofLab.length > 0 && <Comparison key={lab} opened={ofLab} />;
        })}
      </div>
    </main>
  );
}
