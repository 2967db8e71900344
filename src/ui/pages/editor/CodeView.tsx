import { indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import { useEffect, useEffectEvent, useRef, type JSX } from 'react';

export interface Fault {
  message: string;
  line?: number;
}

interface Props {
  label: string;
  source: string;
  /** Without it, the code can only be read. */
  onChange?: (source: string) => void;
  onRun?: () => void;
  fault?: Fault;
}

/** In the theme's colours, so that it follows a change of theme. */
const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)' },
  { tag: [tags.keyword, tags.typeName], color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: [tags.number, tags.bool], color: 'var(--warning-ink)' },
]);

export function CodeView({ label, source, onChange, onRun, fault }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent((text: string) => onChange?.(text));
  const run = useEffectEvent(() => (onRun?.(), true));
  const isReadOnly = !onChange;
  const firstSource = useEffectEvent(() => source);

  useEffect(() => {
    const extensions = [
      Prec.highest(keymap.of([{ key: 'Mod-Enter', run: () => run() }])),
      basicSetup,
      keymap.of([indentWithTab]),
      javascript({ typescript: true }),
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorState.readOnly.of(isReadOnly),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
    ];
    const own = (view.current = new EditorView({ doc: firstSource(), parent: box.current as HTMLElement, extensions }));
    return () => own.destroy();
  }, [label, isReadOnly]);

  // Another tab has changed it.
  useEffect(() => {
    const { state } = view.current as EditorView;
    if (state.doc.toString() !== source)
      view.current?.dispatch({ changes: { from: 0, to: state.doc.length, insert: source } });
  }, [source]);

  const { message = '', line = 0 } = fault ?? {};
  useEffect(() => {
    const { state } = view.current as EditorView;
    const lines = line >= 1 && line <= state.doc.lines ? [state.doc.line(line)] : [];
    view.current?.dispatch(
      setDiagnostics(
        state,
        lines.map(({ from, to }) => ({ from, to, message, severity: 'error' })),
      ),
      { effects: lines.map(({ from }) => EditorView.scrollIntoView(from, { y: 'nearest', yMargin: 40 })) },
    );
  }, [message, line]);

  return <div ref={box} className="code-view" />;
}
