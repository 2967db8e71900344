import { useState, type JSX } from 'react';
import { catalogue, catalogued, filesOf, optionsFor, SHELVES, sizeInWords, type Entry } from '../../data/catalogue';
import type { SocialDataset } from '../../data/social/dataset';
import { presets } from '../../labs/presets';
import { Select } from '../controls/Select';
import { preview } from '../open-files';
import { chooseDataset } from './choose';
import { Credits } from './Credits';
import { ByHand, DownloadButton } from './DownloadButton';
import { readInWorker } from './reader';
import { addDataset, storedDataset, useDatasets } from './useDatasets';
import { useDownload } from './useDownload';

interface RowProps extends Pick<Entry, 'title' | 'about' | 'shelf'> {
  names: string[];
  /** The checksum of the dataset that it is added to. */
  onto?: string;
}

const THREE_DOMAINS = {
  title: 'The three domains',
  about: 'Event2Mind, ConceptNet and StoryCommonsense together. The one to start with.',
  names: presets['social-classroom'].data ?? [],
};

function CatalogueRow({ names, title, about, shelf, onto }: RowProps): JSX.Element {
  const download = useDownload(names, async (files, signal) => {
    const options = optionsFor(names, {});
    // Raw records have columns and dates to choose from.
    if (shelf === 'raw') return preview({ files, options, entries: names });
    const earlier = onto ? ((await storedDataset(onto)) as SocialDataset) : undefined;
    const dataset = await readInWorker(signal, files, options, earlier);
    const all = earlier
      ? shelf === 'extras' && earlier.catalogue && [...new Set([...earlier.catalogue, ...names])]
      : names;
    await addDataset(all ? catalogued(dataset, all) : dataset);
  });
  const { list } = useDatasets();
  const held = onto ? undefined : list.find((facts) => facts.catalogue?.join() === names.join());
  return (
    <li>
      <details>
        <summary>
          <b>{title}</b> <span className="muted">{about}</span>
        </summary>
        {names.map((name) => (
          <Credits key={name} name={name} />
        ))}
      </details>
      <span className="muted">{sizeInWords(filesOf(names))}</span>
      <span className="row">
        {held && (
          <button
            className="primary"
            aria-label={`Open ${title} in the Lab`}
            onClick={() => chooseDataset(held.checksum)}
          >
            Open in the Lab
          </button>
        )}
        {names[0] !== 'cameo' && (!held || shelf === 'raw') && (
          <DownloadButton download={download} description={`Download ${title}`} disabled={shelf === 'extras' && !onto}>
            Download
          </DownloadButton>
        )}
      </span>
      <ByHand download={download} />
    </li>
  );
}

function Shelf({ shelf }: Pick<Entry, 'shelf'>): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const social = useDatasets().list.filter(
    ({ kind }) => kind === 'social-events' && ['domains', 'extras'].includes(shelf),
  );
  const targets = {
    ...(shelf === 'domains' && { '': 'A new dataset' }),
    ...Object.fromEntries(social.map(({ checksum, name }) => [checksum, `A copy of ${name}`])),
  };
  const usual = shelf === 'extras' ? social.at(-1)?.checksum : undefined;
  const onto = chosen !== undefined && chosen in targets ? chosen : usual;
  const rows = Object.entries(catalogue).flatMap(([name, entry]) =>
    entry.shelf === shelf ? [{ ...entry, names: [name] }] : [],
  );
  return (
    <section className="card shelf">
      <div className="row spread">
        <h3>{SHELVES[shelf]}</h3>
        {social.length > 0 ? (
          <label className="row muted">
            Add to{' '}
            <Select<string>
              label={`Add ${SHELVES[shelf]} to`}
              value={onto ?? ''}
              choices={targets}
              onChange={setChosen}
            />
          </label>
        ) : (
          shelf === 'extras' && <span className="muted">These are added to social events, so get those first.</span>
        )}
      </div>
      <ul>
        {[...(shelf === 'domains' ? [THREE_DOMAINS] : []), ...rows].map(({ names, title, about }) => (
          <CatalogueRow key={title} {...{ names, title, about, shelf, onto }} />
        ))}
      </ul>
    </section>
  );
}

export function Catalogue(): JSX.Element {
  return (
    <>
      <h2>Public datasets</h2>
      <p className="muted">
        Each comes from its own host, and is checked against a hash. They belong to others, and some are for research
        and teaching only: click a name for its terms, its citation and who labelled it.
      </p>
      {(Object.keys(SHELVES) as Entry['shelf'][]).map((shelf) => (
        <Shelf key={shelf} shelf={shelf} />
      ))}
    </>
  );
}
