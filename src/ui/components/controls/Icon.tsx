import type { JSX } from 'react';

const ICONS = {
  play: 'M3 1.5v11l9.5-5.5z',
  pause: 'M2.5 2h3.2v10H2.5zM8.3 2h3.2v10H8.3z',
  step: 'M2 2v10l7.5-5zM10 2h2.2v10H10z',
  stop: 'M2.5 2.5h9v9h-9z',
  moon: 'M5.6 1a6.1 6.1 0 1 0 7.4 7.6A5.2 5.2 0 0 1 5.6 1z',
  screen: 'M.5 1.5h13v9H7.7v1.3H10V13H4v-1.2h2.3v-1.3H.5zm1.3 1.3v6.4h10.4V2.8z',
  handIn: 'M7 9.5L3.6 5.9h2.7V1h1.4v4.9h2.7zM1.5 9h1.4v2.6h8.2V9h1.4v4h-11z',
  share: 'M7 .5l3.4 3.6H7.7V9H6.3V4.1H3.6zM1.5 6.5h1.4v5.1h8.2V6.5h1.4V13h-11z',
};

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg viewBox="0 0 14 14" width="1em" height="1em" aria-hidden="true">
      <path d={ICONS[name]} fill="currentColor" fillRule="evenodd" />
    </svg>
  );
}
