import type { ChangeEvent, JSX } from 'react';
import type { GivenFile } from '../../data/read/sources';
import { count } from '../words';
import './datasets.css';
import { pickedFiles } from './given-files';
import type { Datasets } from './useDatasets';

interface Props {
  datasets: Datasets;
  inUse?: string;
  onOpen: (files: Promise<GivenFile[]>) => void;
  onChoose: (checksum: string) => void;
}

export function DataPage({ datasets, inUse, onOpen, onChoose }: Props): JSX.Element {
  const onPick = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    if (target.files?.length) onOpen(Promise.resolve(pickedFiles(target.files)));
    target.value = '';
  };
  return (
    <main className="data-page">
      <section className="drop-zone">
        <h2>Drop a folder, some files or a zip</h2>
        <p>
          The usual research layout opens as it is: <code>train.txt</code>, <code>valid.txt</code> and{' '}
          <code>test.txt</code>, with <code>entity2id</code> and <code>relation2id</code> if they hold ids. So does one
          table with a subject, a relation, an object and a time, and an <code>experiment.json</code> that the lab
          exported.
        </p>
        <div className="row">
          <label className="button primary">
            Choose files
            <input type="file" multiple onChange={onPick} />
          </label>
          <label className="button">
            Choose a folder
            <input type="file" onChange={onPick} {...{ webkitdirectory: '' }} />
          </label>
        </div>
        <p className="muted">Files are read in this browser and kept in its storage. Nothing is uploaded.</p>
      </section>

      <h2>Your datasets</h2>
      {datasets.list.length === 0 && (
        <p className="muted">None yet. The simulated world is always there, in the Lab.</p>
      )}
      {datasets.list.map(
        ({ checksum, name, events, entities, relations, first, last, duplicates, skipped, notices }) => (
          <article key={checksum} className="card dataset">
            <div>
              <h3>{name}</h3>
              <p>
                {count(events, 'event')} · {count(entities, 'entity', 'entities')} · {count(relations, 'relation')} ·
                times {first} to {last}
              </p>
              <p className="muted">
                {count(duplicates, 'duplicate')} dropped, {count(skipped, 'row')} skipped. {notices.join(' ')}
              </p>
            </div>
            <button onClick={() => onChoose(checksum)}>
              {checksum === inUse ? 'In use in the Lab' : 'Open in the Lab'}
            </button>
            <button
              disabled={checksum === inUse}
              title={checksum === inUse ? 'Choose other data in the Lab first.' : undefined}
              onClick={() =>
                confirm(`Delete ${name} from this browser? Your own files are not touched.`) &&
                datasets.remove(checksum)
              }
            >
              Delete
            </button>
          </article>
        ),
      )}
    </main>
  );
}
