import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../../core/errors';
import type { SettingValues } from '../../../core/settings';
import type { Dataset, DatasetFacts } from '../../../datasets/dataset';
import type { Profile } from '../../../datasets/profile';
import { catalogue } from '../../../experiment/catalogue';
import { labOf, presets } from '../../../experiment/labs';
import { NO_CALENDAR } from '../../../io/calendar';
import type { GivenFile } from '../../../io/sources';
import { viewsOf } from '../../../labs/views';
import { FilePicker } from '../../components/controls/FilePicker';
import { Renamable } from '../../components/controls/Renamable';
import { storedDataset, summaryOf } from '../../services/datasets';
import { withReader } from '../../services/reader';
import { Credits } from './Credits';
import { Omissions } from './Omissions';
import { Busiest, Overlap, TaskTable } from './ProfilePanels';

interface Props {
  facts: DatasetFacts;
  /** The Lab's, if it is in use there. */
  settings?: SettingValues;
  onBack: () => void;
  onChoose: () => void;
  onExtend: (files: GivenFile[]) => void;
  onRename: (name: string) => void;
  onDelete: () => void;
}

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

export function DatasetPage({
  facts,
  settings: inUse,
  onBack,
  onChoose,
  onExtend,
  onRename,
  onDelete,
}: Props): JSX.Element {
  const preset = labOf({ lab: facts.kind }).firstPreset.real;
  const { adding, DatasetSample } = viewsOf({ lab: facts.kind });
  const settings = inUse ?? { ...presets()[preset].settings, ...facts.calendar };
  const { dataset, profile, failure } = useProfile(facts.checksum, settings);
  return (
    <div className="dataset-page">
      <header className="row wrap">
        <button onClick={onBack}>‹ All data</button>
        <Renamable name={facts.name} onRename={onRename} />
        <button
          onClick={() =>
            confirm(`Delete ${facts.name} from this browser? Your own files are not touched.`) && onDelete()
          }
        >
          Delete
        </button>
        <button className="primary" onClick={onChoose}>
          Open in the Lab
        </button>
      </header>
      <p className="outcome">{summaryOf(facts)}</p>
      {adding && (
        <p className="row wrap muted">
          {adding.invitation}
          <FilePicker onPick={onExtend}>Add files</FilePicker>
          <FilePicker folder onPick={onExtend}>
            Add a folder
          </FilePicker>
        </p>
      )}
      {failure && (
        <p className="outcome troubled" role="alert">
          {failure}
        </p>
      )}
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
