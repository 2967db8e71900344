import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../core/errors';
import type { SettingValues } from '../../core/settings';
import { inSentence } from '../../core/text';
import { catalogue } from '../../data/catalogue';
import type { Dataset, DatasetFacts } from '../../data/dataset';
import type { GivenFile } from '../../data/read/sources';
import { windowSettings } from '../../data/windows';
import type { Profile } from '../../experiment/profile';
import { labs } from '../../labs';
import { presets } from '../../labs/presets';
import { FilePicker } from '../controls/FilePicker';
import { Renamable } from '../controls/Renamable';
import { Credits } from './Credits';
import { Omissions } from './Omissions';
import { Busiest, Overlap, TaskTable } from './ProfilePanels';
import { withReader } from './reader';
import { SocialSample } from './SocialSample';
import { summaryOf } from './summary';
import { NO_CALENDAR, TimelinePlot } from './TimelinePlot';
import { storedDataset } from './useDatasets';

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

function cutInWords({ kind }: DatasetFacts, { window = 'equal', topEntities = 0 }: SettingValues, by: string): string {
  if (kind === 'social-events') return `As ${by} cuts it: two tasks a domain, by motive.`;
  const span = inSentence(windowSettings.window.choices[window as keyof typeof windowSettings.window.choices]);
  return `As ${by} cuts it: ${span} each${topEntities ? `, among the ${topEntities} busiest entities` : ''}.`;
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
  const preset = labs[facts.kind].presets.real;
  const settings = inUse ?? { ...presets[preset].settings, ...facts.calendar };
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
      {facts.kind === 'social-events' && (
        <p className="row wrap muted">
          Copy it with another domain, paraphrases or a test set:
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
              cut={cutInWords(facts, settings, inUse ? 'the Lab' : `the preset ${preset}`)}
            />
            <Overlap profile={profile} />
            <Busiest profile={profile} />
          </>
        )}
        {dataset?.kind === 'temporal-graph' && (
          <TimelinePlot dataset={dataset} calendar={facts.calendar ?? NO_CALENDAR} />
        )}
        {dataset?.kind === 'social-events' && <SocialSample dataset={dataset} />}
        <Omissions title="What was skipped" of={facts} />
        {facts.catalogue?.map((name) => (
          <section key={name} className="card">
            <h3>{catalogue[name].title}</h3>
            <Credits name={name} />
          </section>
        ))}
      </div>
    </div>
  );
}
