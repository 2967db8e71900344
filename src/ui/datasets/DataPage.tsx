import { useEffect, useRef, useState, type JSX } from 'react';
import type { GivenFile } from '../../data/read/sources';
import type { DataReference } from '../../experiment/experiment';
import { ClassData } from '../classroom/ClassData';
import { FilePicker } from '../controls/FilePicker';
import type { Setup } from '../lab/useSetup';
import { complain } from '../messages';
import { Catalogue } from './Catalogue';
import { DatasetCard } from './DatasetCard';
import { DatasetPage } from './DatasetPage';
import './datasets.css';
import { ImportPreview } from './ImportPreview';
import { NeededData } from './NeededData';
import type { Datasets } from './useDatasets';
import type { Draft } from './usePreview';

interface Props {
  hidden: boolean;
  datasets: Datasets;
  setup: Setup;
  /** The dataset that a link is waiting for. */
  needed?: DataReference;
  draft?: Draft & { key: number };
  onDraft: (draft?: Draft) => void;
  onOpen: (files: GivenFile[], onto?: string) => void;
  onChoose: (checksum: string) => void;
}

/** It stays mounted while another page is shown, so that a download goes on. */
export function DataPage({ hidden, datasets, setup, needed, draft, onDraft, onOpen, onChoose }: Props): JSX.Element {
  const [shownChecksum, show] = useState<string>();
  const shown = datasets.list.find(({ checksum }) => checksum === shownChecksum);
  const inUse = setup.dataset?.checksum;
  const page = useRef<HTMLElement>(null);
  useEffect(() => void page.current?.scrollTo(0, 0), [draft?.key, shown?.checksum]);

  return (
    <main ref={page} className="data-page" hidden={hidden}>
      {draft && (
        <ImportPreview
          key={draft.key}
          first={draft}
          known={datasets.list}
          onCancel={() => onDraft(undefined)}
          onAdd={(dataset) => {
            onDraft(undefined);
            show(undefined);
            datasets.add(dataset).then(() => onChoose(dataset.checksum), complain);
          }}
        />
      )}
      {shown && !draft && !hidden && (
        <DatasetPage
          key={shown.checksum}
          facts={shown}
          settings={shown.checksum === inUse ? setup.runs[0].settings : undefined}
          onBack={() => show(undefined)}
          onChoose={() => onChoose(shown.checksum)}
          onExtend={(files) => onOpen(files, shown.checksum)}
          onRename={(name) => void datasets.rename(shown.checksum, name).then(setup.refresh, complain)}
          onDelete={() => void datasets.remove(shown.checksum).then(() => setup.forget(shown.checksum), complain)}
        />
      )}
      <div className="all-data" hidden={Boolean(draft ?? shown)}>
        {needed && <NeededData key={needed.checksum} {...{ needed, datasets, onChoose }} />}
        <ClassData offered={datasets.offered} onChoose={onChoose} />
        <section className="drop-zone">
          <h2>Drop files, folders or a zip</h2>
          <p>
            <b>A temporal graph</b> is a table with a subject, a relation, an object and a time. <b>Social events</b>{' '}
            are a table with <code>event</code>, and <code>intent</code> or <code>reaction</code>. CSV, TSV, JSON and
            xlsx open, and so do the usual research layouts and raw ICEWS or GDELT. You see a preview first.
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
            A saved experiment opens here too. Files are read in this browser and kept in its storage. Nothing is
            uploaded.
          </p>
        </section>

        {datasets.list.length > 0 && <h2>Your datasets</h2>}
        {datasets.list.map((facts) => (
          <DatasetCard
            key={facts.checksum}
            facts={facts}
            isInUse={facts.checksum === inUse}
            onShow={() => show(facts.checksum)}
            onChoose={() => onChoose(facts.checksum)}
          />
        ))}
        <Catalogue datasets={datasets} onDraft={onDraft} onChoose={onChoose} />
      </div>
    </main>
  );
}
