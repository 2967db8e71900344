import { useCallback, useState, type JSX } from 'react';
import type { Backend } from '../compute/backend';
import { messageOf } from '../core/errors';
import type { GivenFile } from '../data/read/sources';
import { DataPage } from './datasets/DataPage';
import { DropTarget } from './datasets/DropTarget';
import { useDatasets } from './datasets/useDatasets';
import { Header, type Page } from './Header';
import { LabPage } from './lab/LabPage';
import { useSetup } from './lab/useSetup';
import { useWorkbench } from './lab/useWorkbench';
import { Notice, type Message } from './Notice';

export function App({ hasGpu }: { hasGpu: boolean }): JSX.Element {
  const [page, setPage] = useState<Page>('Lab');
  const [backend, setBackend] = useState<Backend>(hasGpu ? 'webgpu' : 'wasm');
  const [message, setMessage] = useState<Message>();
  const dismiss = useCallback(() => setMessage(undefined), []);
  const datasets = useDatasets(setMessage);
  const setup = useSetup(datasets);
  const bench = useWorkbench(backend, setup.runs, setup.dataset);

  const attempt = (action: () => Promise<unknown>): void => {
    dismiss();
    action().then(
      () => setPage('Lab'),
      (error: unknown) => setMessage({ tone: 'error', text: messageOf(error) }),
    );
  };
  const open = (files: Promise<GivenFile[]>): void =>
    attempt(async () => {
      const given = await files;
      const isExperiment = given.length === 1 && /\.json$/i.test(given[0].path);
      await (isExperiment ? setup.openExperiment(given[0]) : setup.chooseDataset(await datasets.add(given)));
    });
  const choose = (checksum?: string): void => attempt(() => setup.chooseDataset(checksum));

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
      {page === 'Data' && (
        <DataPage datasets={datasets} inUse={setup.dataset?.checksum} onOpen={open} onChoose={choose} />
      )}
      <Notice message={message} reading={datasets.reading} onClose={dismiss} />
    </DropTarget>
  );
}
