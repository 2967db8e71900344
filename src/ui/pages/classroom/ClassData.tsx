import type { JSX } from 'react';
import { bytesInWords } from '../../../core/text';
import { catalogueName } from '../../../experiment/catalogue';
import { labOf } from '../../../experiment/labs';
import type { ClassDataset } from '../../../teaching/classroom/contents';
import { Credits } from '../data/Credits';

interface Props {
  offered: ClassDataset[];
  onChoose: (checksum: string) => void;
}

export function ClassData({ offered, onChoose }: Props): JSX.Element {
  return (
    <>
      {offered.length > 0 && <h2>From your class</h2>}
      {offered.map(({ name, kind, checksum, bytes, catalogue = [] }) => (
        <article key={checksum} className="card dataset">
          <div>
            <h3>{name}</h3>
            <p className="muted">
              {labOf({ lab: kind }).title}, {bytesInWords(bytes)}
            </p>
            {catalogue.filter(catalogueName).map((entry) => (
              <Credits key={entry} name={entry} />
            ))}
          </div>
          <button aria-label={`Download ${name} and open it in the Lab`} onClick={() => onChoose(checksum)}>
            Download and open
          </button>
        </article>
      ))}
    </>
  );
}
