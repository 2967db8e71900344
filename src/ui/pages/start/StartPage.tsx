import type { JSX } from 'react';
import { presetExperiment } from '../../../experiment/experiment';
import { labs } from '../../../experiment/labs';
import { viewsOf } from '../../../labs/views';
import { showingErrors } from '../../services/messages';
import { store, useAddressOf } from '../../state';
import { showInLab } from '../../state/changes';
import './start.css';

/** What the site's bare address shows: one lab's demonstration, and a way into each lab. */
export function StartPage(): JSX.Element {
  const all = labs.all.map(({ name }) => viewsOf({ lab: name }));
  const Demonstration = all.find((views) => views.Demonstration)?.Demonstration;
  // The lab that has just been seen comes first.
  const invitations = all
    .toSorted((a, b) => Number(!a.Demonstration) - Number(!b.Demonstration))
    .flatMap(({ invitation }) => invitation ?? []);
  return (
    <main className="start">
      {Demonstration && <Demonstration />}
      <nav aria-label="Where to go next">
        {invitations.map(({ title, text, preset }) => (
          <button
            key={preset}
            className="card"
            onClick={showingErrors(() => store.step(showInLab({ experiment: presetExperiment(preset) })))}
          >
            <b>{title} ›</b> {text}
          </button>
        ))}
        <a className="card" href={useAddressOf({ page: 'Lessons', path: [] })}>
          <b>Lessons ›</b> Why it happens and what helps, a few minutes at a time.
        </a>
      </nav>
    </main>
  );
}
