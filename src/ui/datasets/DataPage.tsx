import { useEffect, useRef, type JSX } from 'react';
import { expand } from '../../experiment/runs';
import { ClassData } from '../classroom/ClassData';
import { FilePicker } from '../controls/FilePicker';
import { complain } from '../messages';
import { draft as previewed, openFiles, preview } from '../open-files';
import { useSignal } from '../signal';
import { store, usePage } from '../state';
import { datasetKept, datasetRemoved, showData } from '../state/changes';
import { neededData } from '../state/state';
import { Catalogue } from './Catalogue';
import { addAndChoose, chooseDataset } from './choose';
import { DatasetCard } from './DatasetCard';
import { DatasetPage } from './DatasetPage';
import './datasets.css';
import { ImportPreview } from './ImportPreview';
import { NeededData } from './NeededData';
import { keepDataset, removeDataset, storedDataset, useDatasets } from './useDatasets';

async function rename(checksum: string, name: string): Promise<void> {
  store.adjust(datasetKept(await keepDataset({ ...(await storedDataset(checksum)), name })));
}

async function remove(checksum: string): Promise<void> {
  await removeDataset(checksum);
  store.adjust(datasetRemoved(checksum));
}

/** It stays mounted while another page is shown, so that a download goes on. */
export function DataPage({ hidden }: { hidden: boolean }): JSX.Element {
  const [datasets, draft, needed] = [useDatasets(), useSignal(previewed), usePage(neededData)];
  const [lab, details] = [usePage((state) => state.lab), usePage((state) => state.details)];
  const shown = needed ? undefined : datasets.list.find(({ checksum }) => checksum === details);
  const inUse = lab.dataset?.checksum;
  const page = useRef<HTMLElement>(null);
  useEffect(() => void page.current?.scrollTo(0, 0), [draft?.key, shown?.checksum]);

  return (
    <main ref={page} className="data-page" hidden={hidden}>
      {needed && <NeededData key={needed.checksum} needed={needed} />}
      {draft && (
        <ImportPreview
          key={draft.key}
          first={draft}
          known={datasets.list}
          onCancel={() => preview(undefined)}
          onAdd={(dataset) => {
            preview(undefined);
            addAndChoose(dataset).catch(complain);
          }}
        />
      )}
      {shown && !draft && !hidden && (
        <DatasetPage
          key={shown.checksum}
          facts={shown}
          settings={shown.checksum === inUse ? expand(lab.experiment)[0].settings : undefined}
          onBack={() => store.step(showData())}
          onChoose={() => chooseDataset(shown.checksum)}
          onExtend={(files) => openFiles(files, shown.checksum)}
          onRename={(name) => void rename(shown.checksum, name).catch(complain)}
          onDelete={() => void remove(shown.checksum).catch(complain)}
        />
      )}
      <div className="all-data" hidden={Boolean(draft ?? shown)}>
        <ClassData offered={datasets.offered} onChoose={chooseDataset} />
        <section className="drop-zone">
          <h2>Drop files, folders or a zip</h2>
          <p>
            <b>A temporal graph</b> is a table with a subject, a relation, an object and a time. <b>Social events</b>{' '}
            are a table with <code>event</code>, and <code>intent</code> or <code>reaction</code>. CSV, TSV, JSON and
            xlsx open, and so do the usual research layouts and raw ICEWS or GDELT. You see a preview first.
          </p>
          <div className="row">
            <FilePicker className="primary" onPick={openFiles}>
              Choose files
            </FilePicker>
            <FilePicker folder onPick={openFiles}>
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
            onShow={() => store.step(showData(facts.checksum))}
            onChoose={() => chooseDataset(facts.checksum)}
          />
        ))}
        <Catalogue />
      </div>
    </main>
  );
}
