import { useState, type JSX } from 'react';
import { plainName } from '../../../teaching/classroom/own-seeds';
import { TextInput } from '../../components/controls/inputs';
import { signIn, sitting, updateSitting } from '../../services/sitting';
import { store } from '../../state';
import { setStudentSeed } from '../../state/changes';

/** Comes before everything else when a link or an assignment gives each student a seed of their own. */
export function NameGate(): JSX.Element {
  const [earlier] = useState(sitting().name);
  const [name, setName] = useState(earlier);
  const isAnother = earlier !== '' && plainName(name) !== plainName(earlier);
  return (
    <main className="name-gate">
      <form
        className="card intro"
        onSubmit={(event) => {
          event.preventDefault();
          store.adjust(setStudentSeed(signIn(name.trim())));
        }}
      >
        <h2>Welcome. What is your name?</h2>
        <p>
          It gives you a seed of your own, so your networks start differently from your neighbour&apos;s. Give your full
          name, and the same one whenever you come back.
        </p>
        <div className="row">
          <TextInput label="Your name" autoFocus maxLength={100} value={name} onChange={setName} />
          <button className="primary" disabled={name.trim() === ''}>
            Start
          </button>
        </div>
        <p className="muted">
          {isAnother
            ? `The work of ${earlier} is set aside, and comes back with that name.`
            : 'It stays in this browser, and in the file that you hand in.'}
        </p>
        {isAnother && name.trim() !== '' && (
          <button onClick={() => updateSitting({ name: name.trim() })}>
            That was me: correct my name, and keep the work
          </button>
        )}
      </form>
    </main>
  );
}
