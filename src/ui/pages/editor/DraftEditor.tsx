import { useEffect, type JSX } from 'react';
import { digestOf, namesIn } from '../../../experiment/plugins/plugin';
import { codeOf } from '../../../experiment/runs';
import { hasEnded } from '../../../results/record';
import { Icon } from '../../components/controls/Icon';
import { download } from '../../services/download';
import { prepareSandboxes } from '../../services/sandbox';
import type { Training } from '../../services/useScheduler';
import { store } from '../../state';
import { runPlugin } from '../../state/plugin-changes';
import { CodeView, faultIn } from './CodeView';
import { deleteDraft, updateDraft, useEditing, type Draft } from './drafts';
import { FoldedListings } from './Listing';
import { useCodeLoader } from './useCodeLoader';

/** One to learn what an edit defines, and one to train it. */
const SANDBOXES_AN_EDIT = 2;

export function DraftEditor({ draft, training }: { draft: Draft; training: Training }): JSX.Element {
  const { name, source, helpers } = draft;
  const isUnsaved = useEditing((editing) => editing.isUnsaved);
  const { load, cancel, isLoading, refusal } = useCodeLoader({ name, source, ...(helpers && { helpers }) });
  const own = training.records.filter(({ spec }) => codeOf(spec).some((code) => digestOf(code) === digestOf(draft)));
  const isBusy = isLoading || training.mode === 'running';

  useEffect(() => void (isBusy || prepareSandboxes(SANDBOXES_AN_EDIT)), [isBusy, refusal]);
  useEffect(() => () => prepareSandboxes(0), []);

  async function run(): Promise<void> {
    // The Lab has this very code already.
    if (own.length > 0) return (cancel(), training.controls.play());
    await load((plugin) => {
      store.step(runPlugin(plugin, draft.original, draft.names));
      updateDraft(name, { names: namesIn(plugin) });
    });
  }

  function stop(): void {
    if (isLoading) cancel();
    else void training.controls.stop();
  }

  const message = refusal ?? own.find(({ failure }) => failure)?.failure;
  const status =
    own.length === 0
      ? 'Press Run the code, or Ctrl+Enter, to train this version.'
      : own.every(hasEnded)
        ? 'The cards show this version.'
        : 'This version is in the Lab.';
  return (
    <>
      <div className="row wrap">
        <button className="primary" onClick={() => void run()}>
          <Icon name="play" /> Run the code
        </button>
        <button disabled={!isBusy} onClick={stop}>
          Stop the code
        </button>
        <button onClick={() => download(name, source)}>Save as a file</button>
        <button onClick={() => confirm(`Delete the draft ${name}?`) && deleteDraft(name)}>Delete</button>
      </div>
      <CodeView
        label={`The code of ${name}`}
        source={source}
        onChange={(text) => updateDraft(name, { source: text })}
        onRun={() => void run()}
        fault={message ? faultIn(message, name) : undefined}
      />
      <FoldedListings files={helpers ?? {}} />
      {message ? (
        <p className="refusal" role="alert">
          {message}
        </p>
      ) : (
        <p className="help" role="status">
          {isLoading ? 'Loading the code…' : status} Escape and then Tab leaves the code.
        </p>
      )}
      {isUnsaved && (
        <p className="refusal" role="alert">
          This browser will not store your drafts. Save them as files before you close the tab.
        </p>
      )}
    </>
  );
}
