import { indentWithTab } from '@codemirror/commands';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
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

/** The line is known if the message names it in this file. */
export function faultIn(message: string, file: string): Fault {
  const line = /^\d+/.exec(message.split(`${file}, line `)[1] ?? '')?.[0];
  return { message, line: line === undefined ? undefined : Number(line) };
}

interface Props {
  label: string;
  source: string;
  /** Without it, the code can only be read. */
  onChange?: (source: string) => void;
  onRun?: () => void;
  onCursor?: (source: string, offset: number) => void;
  fault?: Fault;
  isJson?: boolean;
}

/** In the theme's colours, so that it follows a change of theme. */
const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)' },
  { tag: [tags.keyword, tags.typeName], color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: [tags.number, tags.bool], color: 'var(--warning-ink)' },
]);

export function CodeView({ label, source, onChange, onRun, onCursor, fault, isJson }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent((text: string) => onChange?.(text));
  const run = useEffectEvent(() => (onRun?.(), true));
  const moved = useEffectEvent(({ doc, selection }: EditorState) => onCursor?.(doc.toString(), selection.main.head));
  const isReadOnly = !onChange;
  const firstSource = useEffectEvent(() => source);

  useEffect(() => {
    const extensions = [
      Prec.highest(keymap.of([{ key: 'Mod-Enter', run: () => run() }])),
      basicSetup,
      keymap.of([indentWithTab]),
      isJson ? javascriptLanguage.configure({ top: 'SingleExpression' }) : javascript({ typescript: true }),
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorState.readOnly.of(isReadOnly),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      EditorView.updateListener.of(({ selectionSet, state }) => selectionSet && moved(state)),
    ];
    const own = (view.current = new EditorView({ doc: firstSource(), parent: box.current as HTMLElement, extensions }));
    return () => own.destroy();
  }, [label, isReadOnly, isJson]);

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
