// The lesson or assignment that a teacher is writing. Every change is stored at once.
import { create } from 'zustand';
import { readStored, writeStored } from '../../services/web-storage';

interface Draft {
  text: string;
  /** The text as it was last opened or saved, so that no change is thrown away unasked. */
  saved: string;
  isUnstored?: boolean;
}

const KEY = 'written lesson';

export const useDraft = create<Draft>(() => readStored<Draft>(KEY) ?? { text: '', saved: '' });

// Another tab may be writing too.
addEventListener('storage', () => useDraft.getState().isUnstored || useDraft.setState(readStored<Draft>(KEY) ?? {}));

export function updateDraft(changes: Partial<Draft>): void {
  const { text, saved } = { ...useDraft.getState(), ...changes };
  useDraft.setState({ text, saved, isUnstored: !writeStored(KEY, { text, saved }) });
}

export function replaceDraft(given: string): void {
  const { text: before, saved } = useDraft.getState();
  // The editor has only one kind of line end.
  const text = given.replaceAll('\r\n', '\n');
  if (before === saved || before === text || confirm('Replace what you have written? It is in no file yet.'))
    updateDraft({ text, saved: text });
}
