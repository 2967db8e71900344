import { Fragment, useEffect, useRef, type JSX } from 'react';
import { labs } from '../../../experiment/labs';
import { expand } from '../../../experiment/runs';
import { viewsOf } from '../../../labs/views';
import { FilePicker } from '../../components/controls/FilePicker';
import { keepDataset, removeDataset, storedDataset, useDatasets } from '../../services/datasets';
import { showError } from '../../services/messages';
import { store, usePage } from '../../state';
import { datasetKept, datasetRemoved, showData } from '../../state/changes';
import { neededData } from '../../state/state';
import { ClassData } from '../classroom/ClassData';
import { openFiles, preview, useOpenFiles } from '../open-files';
import { Catalogue } from './Catalogue';
import { addAndChoose, chooseDataset } from './choose';
import { DatasetCard } from './DatasetCard';
import { DatasetPage } from './DatasetPage';
import { ImportPreview } from './ImportPreview';
import { NeededData } from './NeededData';
import './datasets.css';

async function rename(checksum: string, name: string): Promise<void> {
  store.adjust(datasetKept(await keepDataset({ ...(await storedDataset(checksum)), name })));
}

async function remove(checksum: string): Promise<void> {
  await removeDataset(checksum);
  store.adjust(datasetRemoved(checksum));
}

/** It stays mounted while another page is shown, so that a download goes on. */
export function DataPage({ hidden }: { hidden: boolean }): JSX.Element {
  const [datasets, draft, needed] = [useDatasets(), useOpenFiles().draft, usePage(neededData)];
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
            addAndChoose(dataset).catch(showError);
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
          onRename={(name) => void rename(shown.checksum, name).catch(showError)}
          onDelete={() => void remove(shown.checksum).catch(showError)}
        />
      )}
      <div className="all-data" hidden={Boolean(draft ?? shown)}>
        <ClassData offered={datasets.offered} onChoose={chooseDataset} />
        <section className="drop-zone">
          <h2>Drop files, folders or a zip</h2>
          <p>
            {labs.all.map(({ name }) => (
              <Fragment key={name}>{viewsOf({ lab: name }).fileHint} </Fragment>
            ))}
            CSV, TSV, JSON and xlsx open, and so do the usual research layouts. You see a preview first.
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
