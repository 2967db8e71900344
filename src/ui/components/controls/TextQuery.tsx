import { useState, type JSX } from 'react';
import type { QueryProps } from '../lab-views';
import { TextInput } from './inputs';

/** A query that is one text. */
export function TextQuery({ label, onQuery }: Pick<QueryProps, 'onQuery'> & { label: string }): JSX.Element {
  const [text, setText] = useState('');
  return (
    <form className="query" onSubmit={(event) => (event.preventDefault(), onQuery({ text }))}>
      <TextInput label={label} placeholder={label} maxLength={1000} value={text} onChange={setText} />
      <button className="primary">Predict</button>
    </form>
  );
}
