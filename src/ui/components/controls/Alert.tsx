import type { ReactNode } from 'react';

/** An error message, if there is one. */
export function Alert({ text, className = 'refusal' }: { text?: string; className?: string }): ReactNode {
  if (!text) return null;
  return (
    <p className={className} role="alert">
      {text}
    </p>
  );
}
