import { useState, type JSX, type ReactNode } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import type { Lab } from '../../../experiment/lab';
import { Select } from '../controls/inputs';
import type { ShownResult } from '../shown-results';
// What the probes' panels have in common.
import './panels.css';

export interface PanelProps {
  /** The choice of panel in the Lab, or a title in a lesson. */
  heading: ReactNode;
  lab: Lab;
  results: ShownResult[];
  dataset?: Dataset;
}

export interface AskProps extends Omit<PanelProps, 'heading'> {
  /** If so, the top answers are in view, and not behind a button. */
  isRoomy?: boolean;
}

export const NO_SNAPSHOTS =
  'The weights after each task are not at hand. Run again brings them back, unless they are too large to keep.';

/** A message, if any of the results has learned a task whose weights were not kept. */
export const missingWeights = (...results: (ShownResult | undefined)[]): string | undefined =>
  results.some((result) => result && result.series[0].tasksDone > result.series[0].snapshots.length)
    ? NO_SNAPSHOTS
    : undefined;

/** For the end of a caption: probes look inside the first seed's run. */
export const seedNote = (results: ShownResult[]): string =>
  results.some(({ series }) => series.length > 1) ? ` Seed ${results[0].series[0].spec.seed}.` : '';

/** The result that the user picked, or else `fallback`, and the menu that picks it. */
export function useResultPicker(
  label: string,
  results: ShownResult[],
  fallback = results.at(0),
): [ShownResult | undefined, JSX.Element] {
  const [picked, pick] = useState<string>();
  const result = results.find(({ id }) => id === picked) ?? fallback;
  const titles = Object.fromEntries(results.map(({ id, title }) => [id, title]));
  return [result, <Select key={label} label={label} value={result?.id ?? ''} choices={titles} onChange={pick} />];
}

interface Props {
  className?: string;
  heading: ReactNode;
  controls?: ReactNode;
  /** Fades the plot while a newer one is computed. */
  stale?: boolean;
  caption: ReactNode;
  children: ReactNode;
}

export function ProbeCard({ className = '', heading, controls, stale, caption, children }: Props): JSX.Element {
  return (
    <section className={`card probe ${className} ${stale ? 'stale' : ''}`}>
      <div className="row">
        {heading}
        {controls}
      </div>
      {children}
      <div className="help caption">{caption}</div>
    </section>
  );
}
