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
