import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../../core/errors';
import type { SettingValues } from '../../../core/settings';
import type { Dataset, DatasetFacts } from '../../../datasets/dataset';
import type { Profile } from '../../../datasets/profile';
import { catalogue } from '../../../experiment/catalogue';
import { presetFor, presets } from '../../../experiment/labs';
import { expand } from '../../../experiment/runs';
import { NO_CALENDAR } from '../../../io/calendar';
import type { GivenFile } from '../../../io/sources';
import { viewsOf } from '../../../labs/views';
import { Alert } from '../../components/controls/Alert';
import { FilePicker } from '../../components/controls/FilePicker';
import { Renamable } from '../../components/controls/Renamable';
import { removeDataset, saveDataset, storedDataset, summaryOf } from '../../services/datasets';
import { download } from '../../services/download';
import { showingErrors } from '../../services/messages';
import { withReader } from '../../services/reader';
import { store, usePage } from '../../state';
import { datasetRemoved, datasetSaved, showData } from '../../state/changes';
import { openFiles } from '../open-files';
import { chooseDataset } from './choose';
import { Credits } from './Credits';
import { Omissions } from './Omissions';
import { Busiest, Overlap, TaskTable } from './ProfilePanels';

interface Loaded {
  dataset?: Dataset;
  profile?: Profile;
  failure?: string;
}

function useProfile(checksum: string, settings: SettingValues): Loaded {
  const [loaded, setLoaded] = useState<Loaded>({});
  const key = JSON.stringify(settings);
  useEffect(() => {
    const stop = new AbortController();
    withReader(stop.signal, async (reader) => {
      const dataset = await storedDataset(checksum);
      setLoaded({ dataset });
      setLoaded({ dataset, profile: await reader.profileOf(dataset, JSON.parse(key) as SettingValues) });
    }).catch((error: unknown) => setLoaded((known) => ({ ...known, failure: messageOf(error) })));
    return () => stop.abort();
  }, [checksum, key]);
  return loaded;
}

/** No other files can stand for an updated dataset, in the command or in another browser. */
const save = showingErrors(async (dataset: Dataset) => {
  const { packDataset, PACKED_ENDING } = await import('../../../datasets/packed');
  download(dataset.name + PACKED_ENDING, new Blob([packDataset(dataset) as Uint8Array<ArrayBuffer>]));
});

export function DatasetPage({ facts }: { facts: DatasetFacts }): JSX.Element {
  const { checksum } = facts;
  const lab = usePage((state) => state.lab);
  const inUse = lab.dataset?.checksum === checksum ? expand(lab.experiment)[0].settings : undefined;
  const preset = presetFor(facts);
  const { adding, DatasetSample } = viewsOf({ lab: facts.kind });
  const settings = inUse ?? { ...presets()[preset].settings, ...facts.calendar };
  const { dataset, profile, failure } = useProfile(checksum, settings);

  const extend = (files: GivenFile[]): void => openFiles(files, checksum);
  const rename = showingErrors(async (name: string) => {
    store.adjust(datasetSaved(await saveDataset({ ...(await storedDataset(checksum)), name })));
  });
  const remove = showingErrors(async () => {
    if (!confirm(`Delete ${facts.name} from this browser? Your own files are not touched.`)) return;
    await removeDataset(checksum);
    store.adjust(datasetRemoved(checksum));
  });
  return (
    <div className="dataset-page">
      <header className="row wrap">
        <button onClick={() => store.step(showData())}>‹ All data</button>
        <Renamable name={facts.name} onRename={rename} />
        {dataset?.updates && <button onClick={() => save(dataset)}>Save as a file</button>}
        <button onClick={remove}>Delete</button>
        <button className="primary" onClick={() => chooseDataset(checksum)}>
          Open in the Lab
        </button>
      </header>
      <p className="outcome">{summaryOf(facts)}</p>
      {adding && dataset && !dataset.updates && (
        <p className="row wrap muted">
          {adding.invitation}
          <FilePicker onPick={extend}>Add files</FilePicker>
          <FilePicker folder onPick={extend}>
            Add a folder
          </FilePicker>
        </p>
      )}
      <Alert className="outcome warning" text={failure} />
      {!profile && !failure && (
        <label className="row muted">
          Cutting into tasks <progress />
        </label>
      )}
      <div className="panels">
        {profile && (
          <>
            <TaskTable
              profile={profile}
              cut={`As ${inUse ? 'the Lab' : `the preset ${preset}`} cuts it: ${profile.cut}.`}
            />
            <Overlap profile={profile} />
            <Busiest profile={profile} />
          </>
        )}
        {dataset && DatasetSample && <DatasetSample dataset={dataset} calendar={facts.calendar ?? NO_CALENDAR} />}
        <Omissions title="What was skipped" of={facts} />
        {facts.catalogue?.map((name) => (
          <section key={name} className="card">
            <h3>{catalogue()[name].title}</h3>
            <Credits name={name} />
          </section>
        ))}
      </div>
    </div>
  );
}
