import type { JSX } from 'react';
import type { GivenFile } from '../../data/read/sources';
import { dataName } from '../../experiment/experiment';
import { experimentFrom } from '../../experiment/experiment-file';
import type { LogEntry, Saved } from '../../experiment/keeping/logbook';
import { recordsOf } from '../../experiment/keeping/saved-file';
import { labs } from '../../labs';
import { ExportMenu } from '../controls/ExportMenu';
import { FilePicker } from '../controls/FilePicker';
import { Renamable } from '../controls/Renamable';
import { complain } from '../messages';
import { useProbe } from '../probes/useProbe';
import { useSignal } from '../signal';
import { archive, logbook, logbookEdition } from '../storage';
import { count } from '../words';
import { Comparison, type Opened } from './Comparison';
import { saveWhole } from './files';
import { RunList } from './RunList';
import './runs.css';
import { StorageCard } from './StorageCard';
import { isWhole, marksOf, titleOf } from './titles';

interface Props {
  selected: string[];
  onSelect: (ids: string[]) => void;
  onFiles: (files: GivenFile[]) => void;
  onReopen: (saved: Saved) => void;
}

const MOST_COMPARED = 30;

/** An entry from an earlier version gains the settings that have come since. */
async function opened(stored: LogEntry): Promise<Opened> {
  const entry = { ...stored, experiment: experimentFrom(stored.experiment).experiment };
  return { entry, records: await recordsOf(entry, archive) };
}

async function remove(entries: LogEntry[]): Promise<void> {
  const what = entries.length === 1 ? titleOf(entries[0]) : count(entries.length, 'experiment');
  if (!confirm(`Delete ${what}, with the results and checkpoints? Files that you saved are not touched.`)) return;
  await logbook.delete(entries.map(({ id }) => id));
  await archive.delete(await logbook.unlisted(entries.flatMap(({ keys }) => Object.values(keys))));
  logbookEdition.set(logbookEdition.get() + 1);
}

export default function RunsPage({ selected, onSelect, onFiles, onReopen }: Props): JSX.Element {
  const edition = useSignal(logbookEdition);
  const { entries = [], newer = 0 } = useProbe(String(edition), () => logbook.list()).value ?? {};
  const ticked = entries.filter(({ id }) => selected.includes(id));
  const chosen = ticked.length > 0 ? ticked : entries.slice(0, 1);
  const { value = [], failure } = useProbe(JSON.stringify(chosen.map(({ id, time, name }) => [id, time, name])), () =>
    Promise.all(chosen.slice(0, MOST_COMPARED).map(opened)),
  );
  const shown = value.filter(({ entry }) => chosen.some(({ id }) => id === entry.id));
  const only = chosen.length === 1 ? shown.at(0) : undefined;

  return (
    <main className="with-sidebar runs">
      <aside>
        <div className="settings">
          <section>
            <div className="row">
              <FilePicker onPick={onFiles}>Open a file</FilePicker>
              <FilePicker folder onPick={onFiles}>
                Open a folder
              </FilePicker>
            </div>
            <p className="help">A saved experiment, a folder that the command wrote, or a class&apos;s hand-ins.</p>
            {newer > 0 && (
              <p className="help refusal">
                {count(newer, 'experiment')} here can be opened only by a newer version of Forgetting Lab.
              </p>
            )}
          </section>
          <RunList entries={entries} selected={chosen.map(({ id }) => id)} onSelect={onSelect} />
        </div>
        <StorageCard />
      </aside>

      <div className="study">
        {chosen.length === 0 ? (
          <div className="card welcome">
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
                  onRename={(name) => void logbook.rename(only.entry.id, name).catch(complain)}
                />
                <button className="primary" onClick={() => onReopen(only.entry)}>
                  {isWhole(only.entry) ? 'Reopen' : 'Carry on'}
                </button>
                <button onClick={() => void saveWhole(only.entry).catch(complain)}>Save to a file</button>
                <ExportMenu chosen={only.entry} records={only.records} />
              </>
            ) : (
              <h2>
                {count(chosen.length, 'experiment')}
                {chosen.length > MOST_COMPARED && `, of which the latest ${MOST_COMPARED} are shown`}
              </h2>
            )}
            <button onClick={() => void remove(chosen).catch(complain)}>Delete</button>
          </header>
        )}
        {only && (
          <p className="muted">
            {[dataName(only.entry.experiment), marksOf(only.entry.experiment)].filter(Boolean).join(' · ')}.{' '}
            {only.entry.isImported && 'These results were read from a file, and not computed here. '}
            Tick others to compare them.
          </p>
        )}
        {failure && (
          <p className="card refusal" role="alert">
            {failure}
          </p>
        )}
        {Object.keys(labs).map((lab) => {
          const ofLab = shown.filter(({ entry }) => entry.experiment.lab === lab);
          return ofLab.length > 0 && <Comparison key={lab} opened={ofLab} />;
        })}
      </div>
    </main>
  );
}
