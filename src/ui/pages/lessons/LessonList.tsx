import { useEffect, useState, type JSX } from 'react';
import type { GivenFile } from '../../../io/sources';
import { courseFiles } from '../../../teaching/lessons/course';
import type { Lesson } from '../../../teaching/lessons/schema';
import { FilePicker } from '../../components/controls/FilePicker';
import { Menu } from '../../components/controls/Menu';
import { download } from '../../services/download';
import { lessonStore } from '../../services/lessons';
import { showingErrors, showMessage } from '../../services/messages';
import { usePage } from '../../state';
import { addressWithRules } from '../../state/write-address';
import { openLesson } from '../open-files';

export function LessonList({ course, finished }: { course: typeof courseFiles; finished: string[] }): JSX.Element {
  const state = usePage((all) => all);
  const [own, setOwn] = useState<Lesson[]>([]);
  useEffect(() => void lessonStore.list().then(setOwn, () => undefined), []);
  const link = ({ id, title, summary, minutes }: (typeof courseFiles)[number], mark: string): JSX.Element => (
    <a className="card" href={addressWithRules(state, { page: 'Lessons', path: [id, '1'] })}>
      <span className={finished.includes(id) ? 'mark done' : 'mark'}>{finished.includes(id) ? '✓' : mark}</span>
      <b>{title}</b>
      <span className="muted">{minutes && `${minutes} min`}</span>
      <span className="muted summary">{summary}</span>
    </a>
  );
  const save = (lesson: { id: string }): void => download(`${lesson.id}.json`, `${JSON.stringify(lesson, null, 2)}\n`);
  const load = showingErrors(([file]: GivenFile[]) => {
    showMessage(undefined);
    return openLesson(file);
  });
  const remove = (lesson: Lesson): void => {
    if (confirm(`Remove ${lesson.title} from this browser?`))
      void lessonStore.delete(lesson.id).then(() => setOwn(own.filter((other) => other !== lesson)));
  };

  return (
    <div className="course">
      <h2>Why networks forget, and what helps</h2>
      <p>
        Teach a neural network something new, and it may lose what it knew. In each lesson you predict what will happen,
        and a real network then trains in your browser to settle it.
        {course === courseFiles && ' Nothing needs to be downloaded, and the first takes two minutes.'}
      </p>
      <ol>
        {course.map((lesson, i) => (
          <li key={lesson.id}>{link(lesson, String(i + 1))}</li>
        ))}
      </ol>
      <h3>Lessons of your own</h3>
      {own.length > 0 && (
        <ul>
          {own.map((lesson) => (
            <li key={lesson.id}>
              {link(lesson, '•')}
              <button aria-label={`Remove ${lesson.title}`} onClick={() => remove(lesson)}>
                Remove
              </button>
            </li>
          ))}
        </ul>
      )}
      <div className="row wrap">
        <span className="muted">A lesson is one JSON file. Once it is open, Share gives a link that carries it.</span>
        <Menu label="Save one to start from">
          {courseFiles.map((lesson) => (
            <button key={lesson.id} onClick={() => save(lesson)}>
              {lesson.title}
            </button>
          ))}
        </Menu>
        <FilePicker onPick={load}>Load a lesson</FilePicker>
      </div>
    </div>
  );
}
