import type { JSX } from 'react';
import { count } from '../../../core/text';
import { textsOf, type SocialDataset } from '../data/dataset';

const DOMAINS_SHOWN = 8;

/** Each domain with one of its events, as it was read. One that the content filter would remove is not shown. */
export function SocialSample({ dataset: { domains, flagged } }: { dataset: SocialDataset }): JSX.Element {
  const removed = new Set(flagged);
  return (
    <section className="card domains">
      <h3>Domains</h3>
      <ul>
        {domains.slice(0, DOMAINS_SHOWN).map(({ name, events }) => {
          const event = events
            .slice(events.length >> 1)
            .find((each) => !textsOf([each]).some((text) => removed.has(text)));
          const answers = event && [
            event.intents[0] && `intent: ${event.intents[0]}`,
            event.reactions[0] && `reaction: ${event.reactions[0]}`,
          ];
          return (
            <li key={name}>
              <b>{name}</b>, {count(events.length, 'event')}.{' '}
              {event && (
                <span className="muted">
                  “{event.text}” ({answers?.filter(Boolean).join('; ')})
                </span>
              )}
            </li>
          );
        })}
        {domains.length > DOMAINS_SHOWN && <li className="muted">And {domains.length - DOMAINS_SHOWN} more.</li>}
      </ul>
    </section>
  );
}
