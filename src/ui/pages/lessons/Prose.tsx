import type { JSX } from 'react';

/** Text with **bold** parts. No other markup is read, since a lesson may come from anyone. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <p>{text.split('**').map((part, i) => (i % 2 === 1 ? <b key={i}>{part}</b> : part))}</p>;
}
