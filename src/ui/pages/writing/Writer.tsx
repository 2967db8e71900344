import { getLocation } from 'jsonc-parser';
import { useEffect, useState, type JSX } from 'react';
import exampleAssignment from '../../../../examples/assignment.json?raw';
import exampleLesson from '../../../../examples/lesson.json?raw';
import { messageOf } from '../../../core/errors';
import { ErrorAtLine, fromJson } from '../../../experiment/json-file';
import type { GivenFile } from '../../../io/sources';
import { isMarkable } from '../../../teaching/assignments/assignment';
import { builtInLessons } from '../../../teaching/course/course';
import { isAssignment, materialFrom, type Material } from '../../../teaching/course/material';
import { Alert } from '../../components/controls/Alert';
import { FilePicker } from '../../components/controls/FilePicker';
import { Menu } from '../../components/controls/Menu';
import { download } from '../../services/download';
import { showingErrors } from '../../services/messages';
import { store } from '../../state';
import { showLessons } from '../../state/changes';
import { CodeView, type Fault } from '../editor/CodeView';
import { openInWriter, openMaterial } from '../open-files';
import { replaceDraft, updateDraft, useDraft } from './draft';
import { Preview } from './Preview';
import '../editor/editor.css';
import './writing.css';

const MS_AFTER_TYPING = 400;

interface Reading {
  text: string;
  /** The last that had no mistake. */
  material?: Material;
  fault?: Fault;
}

function read(text: string, { material }: Partial<Reading> = {}): Reading {
  try {
    return { text, material: fromJson(text, materialFrom) };
  } catch (error) {
    return {
      text,
      material,
      fault: { message: messageOf(error), line: error instanceof ErrorAtLine ? error.line : undefined },
    };
  }
}

export default function Writer(): JSX.Element {
  const draft = useDraft();
  const text = draft.text === '' && draft.saved === '' ? exampleLesson : draft.text;
  const [reading, setReading] = useState(() => read(text));
  const [index, setIndex] = useState(0);
  useEffect(() => {
    const timer = setTimeout(
      () => setReading((last) => (last.text === text ? last : read(text, last))),
      MS_AFTER_TYPING,
    );
    return () => clearTimeout(timer);
  }, [text]);
  const { material, fault } = reading;
  const followCursor = (source: string, offset: number): void => {
    const [, step] = getLocation(source, offset).path;
    if (typeof step === 'number') setIndex(step);
  };
  const save = (): void => {
    download(`${read(text, reading).material?.id ?? 'lesson'}.json`, text);
    updateDraft({ text, saved: text });
  };
  const start = (next: string): void => (replaceDraft(next), setIndex(0));

  return (
    <main className="writer">
      <section className="editor" aria-label="The editor">
        <div className="row wrap">
          <button className="link" onClick={() => store.step(showLessons())}>
            ‹ All lessons
          </button>
          <Menu label="Start from">
            <button onClick={() => start(exampleLesson)}>A short lesson</button>
            <button onClick={() => start(exampleAssignment)}>An assignment, with each kind of question</button>
            {builtInLessons.map((lesson) => (
              <button
                key={lesson.id}
                onClick={() => start(`${JSON.stringify({ ...lesson, id: `my-${lesson.id}` }, null, 2)}\n`)}
              >
                {lesson.title}
              </button>
            ))}
          </Menu>
          <FilePicker onPick={showingErrors(([file]: GivenFile[]) => openInWriter(file))}>Open a file</FilePicker>
          <button onClick={save}>Save the file</button>
          <button
            className="primary"
            disabled={fault !== undefined}
            onClick={showingErrors(() => openMaterial(fromJson(text, materialFrom)))}
          >
            Open it as a student
          </button>
        </div>
        <CodeView
          isJson
          label="The file"
          source={text}
          onChange={(next) => updateDraft({ text: next, saved: draft.saved || exampleLesson })}
          onCursor={followCursor}
          fault={reading.text === text ? fault : undefined}
        />
        <Alert text={fault?.message} />
        {!fault && (
          <p className="help" role="status">
            No mistake was found. To give it out, open it as a student and press Share.
            {material &&
              isAssignment(material) &&
              (isMarkable(material)
                ? ' That link has no answer key. Save the file, and keep it for marking.'
                : ' But it has no keys yet, so it cannot be marked.')}{' '}
            Escape and then Tab leaves the text.
          </p>
        )}
        <Alert
          text={
            draft.isUnstored
              ? 'This browser will not store your draft. Save the file before you close the tab.'
              : undefined
          }
        />
      </section>
      <div className="preview">{material && <Preview material={material} index={index} onPick={setIndex} />}</div>
    </main>
  );
}
