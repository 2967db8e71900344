import { Fragment, useEffect, useRef, type JSX } from 'react';
import { labs } from '../../../experiment/labs';
import { viewsOf } from '../../../labs/views';
import { FilePicker } from '../../components/controls/FilePicker';
import { useDatasets } from '../../services/datasets';
import { usePage } from '../../state';
import { neededData } from '../../state/state';
import { openFiles, useOpenFiles } from '../open-files';
import { Catalogue } from './Catalogue';
import { ClassDatasets, OwnDatasets } from './DatasetList';
import { DatasetPage } from './DatasetPage';
import { ImportPreview } from './ImportPreview';
import { NeededData } from './NeededData';
import './datasets.css';

/** It stays mounted while another page is shown, so that a download goes on. */
export function DataPage({ hidden }: { hidden: boolean }): JSX.Element {
  const { list } = useDatasets();
  const { draft } = useOpenFiles();
  const needed = usePage(neededData);
  const details = usePage((state) => state.details);
  const shown = needed ? undefined : list.find(({ checksum }) => checksum === details);
  const page = useRef<HTMLElement>(null);
  useEffect(() => void page.current?.scrollTo(0, 0), [draft?.key, shown?.checksum]);

  return (
    <main ref={page} className="data-page" hidden={hidden}>
      {needed && <NeededData key={needed.checksum} needed={needed} />}
      {draft && <ImportPreview key={draft.key} first={draft} />}
      {shown && !draft && !hidden && <DatasetPage key={shown.checksum} facts={shown} />}
      <div className="all-data" hidden={Boolean(draft ?? shown)}>
        <ClassDatasets />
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
        <OwnDatasets />
        <Catalogue />
      </div>
    </main>
  );
}
