import type { JSX } from 'react';
import { labOf } from '../../../experiment/labs';
import type { Plugin } from '../../../experiment/plugins/plugin';
import { obstacle } from '../../../experiment/strategies';
import { copyOf, methodText } from '../../../library/copies';
import { methods } from '../../../methods';
import ewc from '../../../methods/penalty/ewc';
import type { Method } from '../../../training/method';
import { FilePicker } from '../../components/controls/FilePicker';
import type { Training } from '../../services/useScheduler';
import { usePage } from '../../state';
import { openFiles } from '../open-files';
import { CodeView } from './CodeView';
import { DraftEditor } from './DraftEditor';
import { addDraft, openCode, useEditing } from './drafts';
import { FoldedListings } from './Listing';
import './editor.css';

const EXAMPLES = Object.entries(
  import.meta.glob<string>('../../../../examples/{ewc-written-out,l1,logit-distil,lookup}.mjs', {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
).map(([path, source]) => ({ name: path.replace(/.*\//, ''), source: source.replaceAll('\r', '') }));

function copy(method: Method): void {
  addDraft((attempt) => {
    const [name, mark] =
      attempt > 1 ? [`my-${method.name}-${attempt}`, `copy ${attempt}`] : [`my-${method.name}`, 'copy'];
    return { name: `${name}.ts`, source: copyOf(method, name, mark), original: method.name };
  });
}

function BuiltIn({ method }: { method: Method }): JSX.Element {
  const { equation, code, parts } = methodText(method);
  const reason = usePage(({ lab }) => obstacle(method.name, labOf(lab.experiment)));
  return (
    <>
      <div className="about">
        <p className="formula">{equation}</p>
        <p className="help">
          {method.summary} {method.citation}.
        </p>
      </div>
      <div className="row">
        <button className="primary" onClick={() => copy(method)}>
          Copy and change it
        </button>
        {reason && <span className="help">Not in this lab: it {reason}.</span>}
      </div>
      <CodeView label={`The code of ${method.title}`} source={code} />
      <div className="parts">
        <FoldedListings files={parts} />
      </div>
    </>
  );
}

const NONE: Plugin[] = [];

export default function Editor({ training }: { training: Training }): JSX.Element {
  const { drafts, shown } = useEditing();
  const inLab = usePage(({ lab }) => lab.experiment.plugins ?? NONE);
  const draft = drafts.find(({ name }) => name === shown);
  const method = methods.find(shown) ?? ewc;
  const offered = [
    ...inLab.filter(({ source }) => source && !drafts.some((each) => each.source === source)),
    ...EXAMPLES,
  ];
  const choose = (value: string): void =>
    value.startsWith('#') ? openCode(offered[Number(value.slice(1))]) : useEditing.setState({ shown: value });

  return (
    <section className="editor" aria-label="Editor">
      <div className="row">
        <select
          aria-label="Code to show"
          value={draft?.name ?? method.name}
          onChange={({ target }) => choose(target.value)}
        >
          {drafts.length > 0 && (
            <optgroup label="Your drafts">
              {drafts.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </optgroup>
          )}
          <optgroup label="Start a draft from">
            {offered.map((code, place) => (
              <option key={place} value={`#${place}`}>
                {code.name}, {EXAMPLES.includes(code) ? 'an example' : 'as it is in the Lab'}
              </option>
            ))}
          </optgroup>
          <optgroup label="Built-in methods">
            {methods.all.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </optgroup>
        </select>
        <FilePicker onPick={openFiles}>Open a file</FilePicker>
        <button aria-label="Close the editor" onClick={() => useEditing.setState({ isOpen: false })}>
          Close
        </button>
      </div>
      {draft ? (
        <DraftEditor key={draft.name} draft={draft} training={training} />
      ) : (
        <BuiltIn key={method.name} method={method} />
      )}
    </section>
  );
}
