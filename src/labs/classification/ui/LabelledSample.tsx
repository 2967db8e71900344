import type { JSX } from 'react';
import type { LabelledDataset } from '../data/dataset';
import { sizeOf, unpackPicture } from '../data/pictures';
import { PictureCanvas } from './canvas';

const MOST_CLASSES = 12;
const EACH = 8;

/** The first pictures of each class, as the model will get them. A table's first rows are shown already. */
export function LabelledSample({ dataset: { inputs, classes, labels } }: { dataset: LabelledDataset }): JSX.Element {
  if (inputs.form !== 'pictures') return <></>;
  const rowsOf = (label: number): number[] => {
    const rows: number[] = [];
    for (let row = labels.indexOf(label); row >= 0 && rows.length < EACH; row = labels.indexOf(label, row + 1))
      rows.push(row);
    return rows;
  };
  return (
    <section className="card">
      <h3>Some pictures of each class</h3>
      <dl className="class-samples">
        {classes.slice(0, MOST_CLASSES).map((name, label) => (
          <div key={name}>
            <dt className="ellipsis">{name}</dt>
            <dd>
              {rowsOf(label).map((row) => {
                const values = new Float32Array(sizeOf(inputs.shape));
                unpackPicture(inputs, row, values);
                return <PictureCanvas key={row} picture={{ ...inputs.shape, values }} label={name} />;
              })}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
