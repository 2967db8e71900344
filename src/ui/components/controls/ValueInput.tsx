import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../../core/errors';
import { parseSetting, typedList, type Setting, type Value } from '../../../core/settings';
import { store } from '../../state';
import { Alert } from './Alert';
import { TextInput } from './inputs';

export interface ValueProps {
  name: string;
  setting: Setting;
  values: Value[];
  /** Whether it takes several values, with commas between. */
  list?: boolean;
  /** Why it has no effect, if it has none. */
  idle?: string;
  onCommit: (values: Value[]) => void;
}

/** A text box that commits on Enter or on leaving it. A value that is refused stays there with the reason, until the next change. */
export function ValueInput({ name, setting, values, list, onCommit }: ValueProps): JSX.Element {
  const current = values.join(', ');
  const [edit, setEdit] = useState<{ of: string; text: string; refusal?: string }>();
  const draft = edit?.of === current ? edit : undefined;
  const isRefused = edit?.refusal !== undefined;
  useEffect(() => (isRefused ? store.api.subscribe(() => setEdit(undefined)) : undefined), [isRefused]);

  const commit = (): void => {
    if (!draft) return;
    try {
      const parts = list ? typedList(name, setting, draft.text) : [draft.text];
      if (draft.text !== current) onCommit(parts.map((part) => parseSetting(name, setting, part)));
      setEdit(undefined);
    } catch (error) {
      setEdit({ ...draft, refusal: messageOf(error) });
    }
  };

  return (
    <>
      <TextInput
        label={`${setting.label} ${list ? 'values' : 'value'}`}
        aria-invalid={draft?.refusal !== undefined}
        placeholder={'date' in setting ? 'YYYY-MM-DD' : undefined}
        value={draft?.text ?? current}
        onChange={(text) => setEdit({ of: current, text })}
        onBlur={commit}
        onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setEdit(undefined))}
      />
      <Alert className="help refusal" text={draft?.refusal} />
    </>
  );
}
