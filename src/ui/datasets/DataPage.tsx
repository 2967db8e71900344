import type { JSX } from 'react';
import type { GivenFile } from '../../data/read/sources';
import { FilePicker } from '../controls/FilePicker';
import { CacheCard } from './CacheCard';
import { DatasetCard } from './DatasetCard';
import './datasets.css';
import type { Datasets } from './useDatasets';

interface Props {
  datasets: Datasets;
  inUse?: string;
  onOpen: (files: GivenFile[], onto?: string) => void;
  onChoose: (checksum: string) => void;
}

export function DataPage({ datasets, inUse, onOpen, onChoose }: Props): JSX.Element {
  return (
    <main className="data-page">
      <section className="drop-zone">
        <h2>Drop folders, files or a zip</h2>
        <p>
          <b>A temporal graph</b> opens in the usual research layout (<code>train.txt</code>, <code>valid.txt</code>,{' '}
          <code>test.txt</code>, <code>entity2id</code>, <code>relation2id</code>), or as one table with a subject, a
          relation, an object and a time.
        </p>
        <p>
          <b>Social events</b> open as ATOMIC, Event2Mind, ConceptNet and StoryCommonsense are published, or as a table
          with <code>event</code>, and <code>intent</code> or <code>reaction</code>. Drop several domains together.
        </p>
        <div className="row">
          <FilePicker className="primary" onPick={onOpen}>
            Choose files
          </FilePicker>
          <FilePicker folder onPick={onOpen}>
            Choose a folder
          </FilePicker>
        </div>
        <p className="muted">
          An exported <code>experiment.json</code> opens here too. Files are read in this browser and kept in its
          storage. Nothing is uploaded.
        </p>
      </section>

      <h2>Your datasets</h2>
      {datasets.list.length === 0 && (
        <p className="muted">None yet. The simulated worlds are always there, in the Lab.</p>
      )}
      {datasets.list.map((facts) => (
        <DatasetCard
          key={facts.checksum}
          facts={facts}
          isInUse={facts.checksum === inUse}
          onChoose={() => onChoose(facts.checksum)}
          onExtend={(files) => onOpen(files, facts.checksum)}
          onDelete={() => datasets.remove(facts.checksum)}
        />
      ))}
      <CacheCard />
    </main>
  );
}
