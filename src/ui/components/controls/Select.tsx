import type { JSX } from 'react';

interface Props<Choice extends string> {
  label: string;
  value: Choice;
  /** Each value, with its wording. */
  choices: Record<Choice, string>;
  onChange: (value: Choice) => void;
}

export function Select<Choice extends string>({ label, value, choices, onChange }: Props<Choice>): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value as Choice)}>
      {Object.entries<string>(choices).map(([choice, words]) => (
        <option key={choice} value={choice}>
          {words}
        </option>
      ))}
    </select>
  );
}

/** The same choice, with every value in view. */
export function Switch<Choice extends string>({ label, value, choices, onChange }: Props<Choice>): JSX.Element {
  return (
    <div className="switch" role="group" aria-label={label}>
      {Object.entries<string>(choices).map(([choice, words]) => (
        <button key={choice} aria-pressed={choice === value} onClick={() => onChange(choice as Choice)}>
          {words}
        </button>
      ))}
    </div>
  );
}
