import { useEffect, useState, type JSX } from 'react';
import { sum } from '../../../core/arrays';
import type { GivenFile } from '../../../io/sources';
import { asOwn, type Listed } from '../../../teaching/course/course';
import { isAssignment, type Material } from '../../../teaching/course/material';
import { FilePicker } from '../../components/controls/FilePicker';
import { Switch } from '../../components/controls/inputs';
import { useClassContents } from '../../services/class-contents';
import { lessonStore, type Section } from '../../services/lessons';
import { showingErrors, showMessage } from '../../services/messages';
import { store, usePage } from '../../state';
import { showLessons } from '../../state/changes';
import { addressWithRules } from '../../state/write-address';
import { openLesson } from '../open-files';

const PATHS = { unit: 'Three classes', 'one-class': 'One class only' };

export function LessonList({ sections, finished }: { sections: Section[]; finished: string[] }): JSX.Element {
  const state = usePage((all) => all);
  const isBuiltIn = useClassContents().lessons.length === 0;
  const [own, setOwn] = useState<Material[]>([]);
  useEffect(() => void lessonStore.list().then(setOwn, () => undefined), []);
  const pairs = state.lessonsView && [['view', state.lessonsView] satisfies [string, string]];
  const link = ({ id, title, summary, minutes }: Listed, mark: string): JSX.Element => (
    <a className="card" href={addressWithRules(state, { page: 'Lessons', path: [id, '1'], pairs })}>
      <span className={finished.includes(id) ? 'mark done' : 'mark'}>{finished.includes(id) ? '✓' : mark}</span>
      <b>{title}</b>
      <span className="muted">{minutes && `${minutes} min`}</span>
      <span className="muted summary">{summary}</span>
    </a>
  );
  const load = showingErrors(([file]: GivenFile[]) => {
    showMessage(undefined);
    return openLesson(file);
  });
  const remove = (material: Material): void => {
    if (confirm(`Remove ${material.title} from this browser?`))
      void lessonStore.delete(material.id).then(() => setOwn(own.filter((other) => other !== material)));
  };

  return (
    <div className="course">
      <h2>Why networks forget, and what helps</h2>
      <p>
        Teach a neural network something new, and it may lose what it knew. In each lesson you predict what will happen,
        and a real network then trains in your browser to settle it.
        {isBuiltIn &&
          ' Nothing needs to be downloaded. Point at a word with a dotted line, or tap it, for its meaning.'}
      </p>
      {isBuiltIn && (
        <Switch<keyof typeof PATHS>
          label="Path"
          value={state.lessonsView === 'one-class' ? 'one-class' : 'unit'}
          choices={PATHS}
          onChange={(path) => store.step(showLessons(path === 'unit' ? undefined : path))}
        />
      )}
      {sections.map(({ label, title, lessons, assignments }) => (
        <section key={title}>
          <h3>
            {[label, title].filter(Boolean).join(': ')}
            {label && <span className="muted"> {sum(lessons.map(({ minutes = 0 }) => minutes))} min of lessons</span>}
          </h3>
          <ol>
            {lessons.map((lesson, i) => (
              <li key={lesson.id}>{link(lesson, String(i + 1))}</li>
            ))}
            {assignments.map((assignment) => (
              <li key={assignment.id} className="homework">
                {link(assignment, '✎')}
              </li>
            ))}
          </ol>
        </section>
      ))}
      <h3>Lessons and assignments of your own</h3>
      {own.length > 0 && (
        <ul>
          {own.map((material) => (
            <li key={material.id}>
              {link(asOwn(material), isAssignment(material) ? '✎' : '•')}
              <button aria-label={`Remove ${material.title}`} onClick={() => remove(material)}>
                Remove
              </button>
            </li>
          ))}
        </ul>
      )}
      <div className="row wrap">
        <span className="muted">Each is one JSON file. Once it is open, Share gives a link that carries it.</span>
        <button onClick={() => store.step(showLessons('write'))}>Write one</button>
        <FilePicker onPick={load}>Load a file</FilePicker>
      </div>
    </div>
  );
}
