import type { JSX } from 'react';
import { InputError } from '../../../core/errors';
import { bytesInWords } from '../../../core/text';
import { sizeInWords } from '../../../datasets/catalogue-entry';
import { catalogue, catalogued, catalogueName, filesOf } from '../../../experiment/catalogue';
import type { DataReference } from '../../../experiment/experiment';
import { useDatasets } from '../../services/datasets';
import { readInWorker } from '../../services/reader';
import { store, usePage } from '../../state';
import { isFixed } from '../../state/apply-rules';
import { stopWaiting } from '../../state/changes';
import { addAndChoose, chooseDataset } from './choose';
import { ByHand, DownloadButton } from './DownloadButton';
import { useDownload } from './useDownload';

/** What a link needs before it can open. Nothing is downloaded until the button is pressed. */
export function NeededData({ needed }: { needed: DataReference }): JSX.Element {
  const { name, checksum, paths = [], options = {} } = needed;
  const datasets = useDatasets();
  const isSet = usePage((state) => state.page === 'Lab' && isFixed(state, 'data'));
  const giveUp = !isSet && <button onClick={() => store.step(stopWaiting)}>Go on without it</button>;
  const names = paths.every(catalogueName) ? paths.flatMap((path) => catalogueName(path) ?? []) : [];
  const download = useDownload(names, async (files, signal) => {
    const dataset = await readInWorker(signal, files, options);
    if (dataset.checksum !== checksum)
      throw new InputError("The catalogue's files are not the data that the link was made with.");
    await addAndChoose(catalogued(dataset, names));
  });
  const offered = datasets.offered.find((other) => other.checksum === checksum);
  if (offered)
    return (
      <section className="outcome row wrap">
        <span role="alert">This link needs the dataset {name}, which your class has.</span>
        <button className="primary" onClick={() => chooseDataset(checksum)}>
          Download {bytesInWords(offered.bytes)} and open the link
        </button>
        {giveUp}
      </section>
    );
  return (
    <section className="outcome warning row wrap">
      <span role="alert">
        This link needs the dataset {name}, which is not in this browser.{' '}
        {names.length > 0
          ? `Terms: ${[...new Set(names.map((entry) => catalogue()[entry].terms))].join(' ')}`
          : 'Add its files below, and the link will open.'}
      </span>
      {names.length > 0 && (
        <DownloadButton
          download={download}
          text={`Download ${sizeInWords(filesOf(names))} and open the link`}
          description="Download it and open the link"
        />
      )}
      {giveUp}
      <ByHand download={download} />
    </section>
  );
}
