import type { JSX } from 'react';
import type { DatasetFacts } from '../../../datasets/dataset';
import { summaryOf } from '../../services/datasets';

interface Props {
  facts: DatasetFacts;
  isInUse: boolean;
  onShow: () => void;
  onChoose: () => void;
}

export function DatasetCard({ facts, isInUse, onShow, onChoose }: Props): JSX.Element {
  return (
    <article className="card dataset">
      <div>
        <h3>{facts.name}</h3>
        <p className="muted">{summaryOf(facts)}</p>
      </div>
      <button aria-label={`Details of ${facts.name}`} onClick={onShow}>
        Details
      </button>
      <button onClick={onChoose}>{isInUse ? 'In use in the Lab' : 'Open in the Lab'}</button>
    </article>
  );
}
