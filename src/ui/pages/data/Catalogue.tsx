import { useState, type JSX } from 'react';
import { inSentence } from '../../../core/text';
import { sizeInWords, type CatalogueEntry, type CatalogueGroup } from '../../../datasets/catalogue-entry';
import { catalogue, catalogued, filesOf, optionsFor } from '../../../experiment/catalogue';
import type { Lab } from '../../../experiment/lab';
import { labs } from '../../../experiment/labs';
import { Select } from '../../components/controls/inputs';
import { addDataset, storedDataset, useDatasets } from '../../services/datasets';
import { readInWorker } from '../../services/reader';
import { preview } from '../open-files';
import { chooseDataset } from './choose';
import { Credits } from './Credits';
import { ByHand, DownloadButton } from './DownloadButton';
import { useDownload } from './useDownload';

interface RowProps extends Pick<CatalogueEntry, 'title' | 'about'> {
  group: CatalogueGroup;
  names: string[];
  /** The checksum of the dataset that it is added to. */
  onto?: string;
}

function CatalogueRow({ names, title, about, group, onto }: RowProps): JSX.Element {
  const download = useDownload(names, async (files, signal) => {
    const options = optionsFor(names, {});
    if (group.isPreviewed) return preview({ files, options, entries: names });
    const earlier = onto ? await storedDataset(onto) : undefined;
    const dataset = await readInWorker(signal, files, options, earlier);
    const all = earlier
      ? group.adding === 'required' && earlier.catalogue && [...new Set([...earlier.catalogue, ...names])]
      : names;
    await addDataset(all ? catalogued(dataset, all) : dataset);
  });
  const { list } = useDatasets();
  const stored = onto ? undefined : list.find((facts) => facts.catalogue?.join() === names.join());
  const needsTarget = group.adding === 'required' && !onto;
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
        {stored && (
          <button
            className="primary"
            aria-label={`Open ${title} in the Lab`}
            onClick={() => chooseDataset(stored.checksum)}
          >
            Open in the Lab
          </button>
        )}
        {!catalogue()[names[0]].companion && (!stored || group.isPreviewed) && (
          <DownloadButton
            download={download}
            text="Download"
            description={`Download ${title}`}
            disabled={needsTarget}
          />
        )}
      </span>
      <ByHand download={download} />
    </li>
  );
}

function Group({ lab, group }: { lab: Lab; group: CatalogueGroup }): JSX.Element {
  const { title, entries, adding, bundle } = group;
  const [chosen, setChosen] = useState<string>();
  const own = useDatasets().list.filter(({ kind }) => adding && kind === lab.name);
  const targets = {
    ...(adding === 'optional' && { '': 'A new dataset' }),
    ...Object.fromEntries(own.map(({ checksum, name }) => [checksum, `A copy of ${name}`])),
  };
  const usual = adding === 'required' ? own.at(-1)?.checksum : undefined;
  const onto = chosen !== undefined && chosen in targets ? chosen : usual;
  const rows = Object.entries(entries).map(([name, entry]) => ({ ...entry, names: [name] }));
  return (
    <section className="card catalogue-group">
      <div className="row spread">
        <h3>{title}</h3>
        {own.length > 0 ? (
          <label className="row muted">
            Add to{' '}
            <Select<string> label={`Add ${title} to`} value={onto ?? ''} choices={targets} onChange={setChosen} />
          </label>
        ) : (
          adding === 'required' && (
            <span className="muted">These are added to {inSentence(lab.title)}, so get those first.</span>
          )
        )}
      </div>
      <ul>
        {[...(bundle ? [bundle] : []), ...rows].map((row) => (
          <CatalogueRow key={row.title} {...row} group={group} onto={onto} />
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
      {labs.all.flatMap((lab) =>
        lab.datasets?.catalogue?.map((group) => <Group key={group.title} lab={lab} group={group} />),
      )}
    </>
  );
}
