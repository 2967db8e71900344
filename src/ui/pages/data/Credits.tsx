import type { JSX } from 'react';
import { catalogue } from '../../../experiment/catalogue';

export function Credits({ name }: { name: string }): JSX.Element {
  const { terms, labelledBy, citations, caution } = catalogue()[name];
  return (
    <dl className="credits">
      <dt>Terms</dt>
      <dd>{terms}</dd>
      <dt>Labelled by</dt>
      <dd>{labelledBy}</dd>
      <dt>Cite</dt>
      <dd>{citations.join('. ')}.</dd>
      {caution && (
        <>
          <dt>Caution</dt>
          <dd>{caution}</dd>
        </>
      )}
    </dl>
  );
}
