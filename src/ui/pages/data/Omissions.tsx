import type { JSX, ReactNode } from 'react';
import { count } from '../../../core/text';
import type { Provenance } from '../../../datasets/dataset';
import { placesInWords, skipInWords } from '../../../datasets/skips';

interface Props {
  title: string;
  of: Provenance;
  children?: ReactNode;
}

/** What the reader left out of a dataset, and what it assumed. */
export function Omissions({ title, of: { skips = [], skipped, duplicates, notices }, children }: Props): JSX.Element {
  const listed = skips.map(skipInWords);
  return (
    <section className="card omissions">
      <h3>{title}</h3>
      {skipped + duplicates === 0 ? (
        <p className="muted">No row is skipped, and none repeats another.</p>
      ) : (
        <ul>
          {skips.map((skip) => (
            <li key={skip.reason}>
              <b>{count(skip.count, 'row')}</b> for {skip.reason}. <span className="muted">{placesInWords(skip)}</span>
            </li>
          ))}
          {skips.length === 0 && skipped > 0 && <li>{count(skipped, 'row')} with a part missing.</li>}
          {duplicates > 0 && (
            <li>
              <b>{count(duplicates, 'row')}</b> for repeating another.
            </li>
          )}
        </ul>
      )}
      {notices
        .filter((notice) => !listed.includes(notice))
        .map((notice, i) => (
          <p key={i} className={notice.startsWith('Ignored') ? 'muted' : 'remark'}>
            {notice}
          </p>
        ))}
      {children}
    </section>
  );
}
