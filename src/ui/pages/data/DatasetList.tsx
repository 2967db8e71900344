import type { JSX } from 'react';
import { bytesInWords } from '../../../core/text';
import { catalogueName } from '../../../experiment/catalogue';
import { labOf } from '../../../experiment/labs';
import { summaryOf, useDatasets } from '../../services/datasets';
import { store, usePage } from '../../state';
import { showData } from '../../state/changes';
import { chooseDataset } from './choose';
import { Credits } from './Credits';

/** The class folder's datasets that are not in this browser yet. */
export function ClassDatasets(): JSX.Element {
  const { offered } = useDatasets();
  return (
    <>
      {offered.length > 0 && <h2>From your class</h2>}
      {offered.map(({ name, kind, checksum, bytes, catalogue = [] }) => (
        <article key={checksum} className="card dataset">
          <div>
            <h3>{name}</h3>
            <p className="muted">{`${labOf({ lab: kind }).title}, ${bytesInWords(bytes)}`}</p>
            {catalogue.filter(catalogueName).map((entry) => (
              <Credits key={entry} name={entry} />
            ))}
          </div>
          <button aria-label={`Download ${name} and open it in the Lab`} onClick={() => chooseDataset(checksum)}>
            Download and open
          </button>
        </article>
      ))}
    </>
  );
}

export function OwnDatasets(): JSX.Element {
  const { list } = useDatasets();
  const inUse = usePage(({ lab }) => lab.dataset?.checksum);
  return (
    <>
      {list.length > 0 && <h2>Your datasets</h2>}
      {list.map((facts) => (
        <article key={facts.checksum} className="card dataset">
          <div>
            <h3>{facts.name}</h3>
            <p className="muted">{summaryOf(facts)}</p>
          </div>
          <button aria-label={`Details of ${facts.name}`} onClick={() => store.step(showData(facts.checksum))}>
            Details
          </button>
          <button onClick={() => chooseDataset(facts.checksum)}>
            {facts.checksum === inUse ? 'In use in the Lab' : 'Open in the Lab'}
          </button>
        </article>
      ))}
    </>
  );
}
