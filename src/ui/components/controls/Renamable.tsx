import { useState, type JSX } from 'react';
import { TextInput } from './inputs';

/** A heading, with a button that turns it into a text box. */
export function Renamable({ name, onRename }: { name: string; onRename: (name: string) => void }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  if (typed === undefined)
    return (
      <>
        <h2>{name}</h2>
        <button onClick={() => setTyped(name)}>Rename</button>
      </>
    );
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        onRename(typed.trim());
        setTyped(undefined);
      }}
    >
      <TextInput
        label="Name"
        autoFocus
        maxLength={200}
        value={typed}
        onChange={setTyped}
        onKeyDown={({ key }) => key === 'Escape' && setTyped(undefined)}
      />
      <button disabled={typed.trim() === ''}>Save the name</button>
    </form>
  );
}
