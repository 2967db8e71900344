// What is on show, as the part of the address after #. No server sees that part.
import { useEffect, useRef, useState } from 'react';
import { InputError, quoted } from '../core/errors';
import { rulePairs, splitRules, type Rules } from '../experiment/classroom/rules';
import { fromQuery, LINK_VERSION, toQuery } from '../experiment/link';
import { rules as ruling } from './classroom/rules';

export const PAGES = ['Lab', 'Lessons', 'Studies', 'Runs', 'Data'] as const;
export type Page = (typeof PAGES)[number];

export interface Place {
  page: Page;
  /** Within the page: a lesson and its step. */
  path: string[];
  pairs: [string, string][];
  rules: Rules;
}

export const LONGEST_LINK = 20_000;

/** A teacher's rules go along to every page. */
export function addressOf({
  page,
  path = [],
  pairs = [],
  rules = ruling.get(),
}: Partial<Place> & { page: Page }): string {
  const all = [...rulePairs(rules), ...pairs];
  const query = all.length > 0 ? `?${toQuery([['v', String(LINK_VERSION)], ...all])}` : '';
  return `#/${[page.toLowerCase(), ...path].join('/')}${query}`;
}

export function placeAt(address: string): Place {
  if (address.length > LONGEST_LINK)
    throw new InputError(`It is over the limit of ${LONGEST_LINK.toLocaleString('en')} characters.`);
  const [route, ...query] = address.replace(/^#\/?/, '').split('?');
  const [name = 'lab', ...path] = route.split('/').filter(Boolean);
  const page = PAGES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!page) throw new InputError(`There is no page ${quoted(name)}.`);
  return { page, path, ...splitRules(fromQuery(query.join('?'))) };
}

/**
 * Keeps the browser's address and the page in step. Each change on the page is an entry in the history, and `follow`
 * is called for the first address, for back and forward, and for a link that is pasted. The page is marked busy until it arrives.
 */
export function useAddress(
  address: string | undefined,
  follow: (address: string, isLatest: () => boolean) => Promise<void>,
): void {
  const latestFollow = useRef(follow);
  const journeys = useRef({ begun: 0, written: 0, known: '' });
  const [arrived, setArrived] = useState(0);
  useEffect(() => void (latestFollow.current = follow));

  useEffect(() => {
    const go = (): void => {
      const journey = ++journeys.current.begun;
      journeys.current.known = location.hash;
      document.body.setAttribute('aria-busy', 'true');
      const isLatest = (): boolean => journey === journeys.current.begun;
      void latestFollow.current(location.hash, isLatest).finally(() => isLatest() && setArrived(journey));
    };
    go();
    addEventListener('hashchange', go);
    return () => removeEventListener('hashchange', go);
  }, []);

  useEffect(() => {
    if (arrived === journeys.current.begun) document.body.removeAttribute('aria-busy');
  }, [arrived]);

  useEffect(() => {
    const { begun, written, known } = journeys.current;
    // The browser moves before it tells of it, and writing then would undo the move.
    if (address === undefined || arrived !== begun || location.hash !== known) return;
    journeys.current.written = arrived;
    // On arriving, the address is only tidied, so that Back still leads away. In a frame, Back belongs to the page around it.
    const isStep = written === arrived && window === parent;
    if (address !== location.hash) history[isStep ? 'pushState' : 'replaceState'](null, '', address);
    journeys.current.known = location.hash;
  }, [address, arrived]);
}
