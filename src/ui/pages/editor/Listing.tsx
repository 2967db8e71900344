import type { JSX } from 'react';
import { visible } from '../../../core/text';
import './listing.css';

/** Code to read. Characters that would hide or reorder any of it are shown as escapes. */
export function Listing({ name, source }: { name: string; source: string }): JSX.Element {
  return (
    <pre className="listing" tabIndex={0} role="group" aria-label={name}>
      {source.replace(/[^\n\t]+/g, visible)}
    </pre>
  );
}

export function FoldedListings({ files }: { files: Record<string, string> }): JSX.Element[] {
  return Object.entries(files).map(([name, source]) => (
    <details key={name}>
      <summary>It imports from {name}</summary>
      <Listing name={name} source={source} />
    </details>
  ));
}
