// The plug-ins that a person is writing. Every change is stored at once.
import { create } from 'zustand';
import type { PluginCode } from '../../../experiment/plugins/plugin';
import { readStored, writeStored } from '../../services/web-storage';

export interface Draft extends PluginCode {
  /** The built-in method that it began as. */
  original?: string;
  /** What it defined when it was last run. */
  names?: string[];
}

interface Editing {
  /** By their files' names. */
  drafts: Draft[];
  isUnsaved?: boolean;
  isOpen: boolean;
  /** A draft's name, or a built-in method's. */
  shown: string;
}

const [DRAFTS, VIEW] = ['drafts', 'editor'];
const stored = (): Draft[] | undefined => readStored<Draft[]>(DRAFTS);

export const useEditing = create<Editing>(() => ({
  drafts: stored() ?? [],
  isOpen: false,
  shown: 'ewc',
  ...readStored<Partial<Editing>>(VIEW, 'sessionStorage'),
}));
useEditing.subscribe(({ isOpen, shown }) => writeStored(VIEW, { isOpen, shown }, 'sessionStorage'));

// Another tab may be editing too.
addEventListener('storage', () => {
  const { drafts, isUnsaved } = useEditing.getState();
  if (!isUnsaved && JSON.stringify(stored() ?? drafts) !== JSON.stringify(drafts))
    useEditing.setState({ drafts: stored() });
});

function change(update: (drafts: Draft[]) => Draft[]): void {
  const drafts = update(useEditing.getState().drafts);
  useEditing.setState({ drafts, isUnsaved: !writeStored(DRAFTS, drafts) });
}

export const updateDraft = (name: string, changes: Partial<Draft>): void =>
  change((drafts) => drafts.map((draft) => (draft.name === name ? { ...draft, ...changes } : draft)));

export const deleteDraft = (name: string): void => change((drafts) => drafts.filter((draft) => draft.name !== name));

/** Opens the editor at a new draft. `make` is given 1, 2 and so on, until its draft's name is free or is that very draft's. */
export function addDraft(make: (attempt: number) => Draft): void {
  for (let attempt = 1; ; attempt++) {
    const draft = make(attempt);
    const rival = useEditing.getState().drafts.find(({ name }) => name === draft.name);
    if (rival && rival.source !== draft.source) continue;
    if (!rival) change((drafts) => [...drafts, draft]);
    return useEditing.setState({ isOpen: true, shown: draft.name });
  }
}

/** For code from a file, a link or a hand-in. It is shown and not run. */
export function openCode({ name, source, helpers }: PluginCode): void {
  const [, stem, extension = '.mjs'] = /^(.*?)(\.m?[jt]s)?$/is.exec(name) as string[];
  addDraft((attempt) => ({ name: stem + (attempt > 1 ? `-${attempt}` : '') + extension, source, helpers }));
}

/** Opens the editor where it was, or at the Lab's plug-in if that is in no draft yet. */
export function openEditor(inLab: PluginCode[] = []): void {
  const { drafts } = useEditing.getState();
  const unseen = inLab.find(
    ({ name, source }) => source && !drafts.some((draft) => draft.name === name || draft.source === source),
  );
  if (unseen) openCode(unseen);
  else useEditing.setState({ isOpen: true });
}
