import type { ComponentProps, JSX } from 'react';

interface Props<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

type TextProps = Props<string> & Omit<ComponentProps<'input'>, 'onChange'>;

export function TextInput({ label, onChange, ...props }: TextProps): JSX.Element {
  return <input type="text" aria-label={label} onChange={({ target }) => onChange(target.value)} {...props} />;
}

export function Checkbox({ label, value, onChange }: Props<boolean>): JSX.Element {
  return (
    <label className="row">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

interface ChoiceProps<Choice extends string> extends Props<Choice> {
  /** Each value, with its wording. */
  choices: Partial<Record<Choice, string>>;
}

export function Select<Choice extends string>({ label, value, choices, onChange }: ChoiceProps<Choice>): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value as Choice)}>
      {Object.entries<string | undefined>(choices).map(([choice, words]) => (
        <option key={choice} value={choice}>
          {words}
        </option>
      ))}
    </select>
  );
}

/** The same choice, with every value in view. */
export function Switch<Choice extends string>({ label, value, choices, onChange }: ChoiceProps<Choice>): JSX.Element {
  return (
    <div className="switch" role="group" aria-label={label}>
      {Object.entries<string | undefined>(choices).map(([choice, words]) => (
        <button key={choice} aria-pressed={choice === value} onClick={() => onChange(choice as Choice)}>
          {words}
        </button>
      ))}
    </div>
  );
}
