import { useCallback, useState, type JSX } from 'react';
import type { Backend } from '../compute/backend';
import { messageOf } from '../core/errors';
import type { GivenFile } from '../data/read/sources';
import { DataPage } from './datasets/DataPage';
import { DropTarget } from './datasets/DropTarget';
import { useDatasets } from './datasets/useDatasets';
import { Header, type Page } from './Header';
import { LabPage } from './lab/LabPage';
import { useSetup, type Chosen } from './lab/useSetup';
import { Notice, type Message } from './Notice';
import { StudiesPage } from './studies/StudiesPage';
import { asInvestigation, type Investigation } from './studies/sweep';
import { useEngine, useWorkbench } from './useWorkbench';

export function App({ hasGpu }: { hasGpu: boolean }): JSX.Element {
  const [page, setPage] = useState<Page>('Lab');
  const [backend, setBackend] = useState<Backend>(hasGpu ? 'webgpu' : 'wasm');
  const [message, setMessage] = useState<Message>();
  const [study, setStudy] = useState<Investigation>();
  const dismiss = useCallback(() => setMessage(undefined), []);
  const datasets = useDatasets(setMessage);
  const setup = useSetup(datasets);
  const engine = useEngine(backend);
  const bench = useWorkbench(engine, setup.runs, setup.dataset);

  /** Goes to the page that an action names, or says why it failed. */
  const attempt = (action: () => Promise<Page>): void => {
    dismiss();
    action().then(setPage, (error: unknown) => setMessage({ tone: 'error', text: messageOf(error) }));
  };
  const show = (chosen: Chosen): Page => {
    const investigation = asInvestigation(chosen);
    if (investigation) setStudy(investigation);
    else setup.replace(chosen);
    return investigation ? 'Studies' : 'Lab';
  };
  const open = (files: GivenFile[] | Promise<GivenFile[]>, onto?: string): void =>
    attempt(async () => {
      const given = await files;
      const isExperiment = given.length === 1 && /\.json$/i.test(given[0].path);
      return show(await (isExperiment ? setup.fromFile(given[0]) : setup.withDataset(await datasets.add(given, onto))));
    });
  const choose = (checksum?: string): void => attempt(async () => show(await setup.withDataset(checksum)));

  return (
    <DropTarget onDrop={open}>
      <Header page={page} onPage={setPage} backend={backend} onBackend={setBackend} hasGpu={hasGpu} bench={bench} />
      <LabPage
        hidden={page !== 'Lab'}
        setup={setup}
        bench={bench}
        datasets={datasets.list}
        onDataset={choose}
        onAddData={() => setPage('Data')}
      />
      <StudiesPage
        hidden={page !== 'Studies'}
        engine={engine}
        lab={setup}
        chosen={study}
        onChoose={setStudy}
        onOpenRun={(chosen) => setPage(show(chosen))}
      />
      {page === 'Data' && (
        <DataPage datasets={datasets} inUse={setup.dataset?.checksum} onOpen={open} onChoose={choose} />
      )}
      <Notice message={message} reading={datasets.reading} onClose={dismiss} />
    </DropTarget>
  );
}
