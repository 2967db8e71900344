import { useState, type JSX } from 'react';
import { titleOf } from '../../../teaching/lessons/plan';
import { courseLesson, startOfLesson, type LessonPosition } from '../../../teaching/lessons/position';
import type { Lesson } from '../../../teaching/lessons/schema';
import { useClassContents } from '../../services/class-contents';
import { withLessonDataset } from '../../services/datasets';
import { courseOf } from '../../services/lessons';
import { showingErrors } from '../../services/messages';
import { readStored, writeStored } from '../../services/web-storage';
import { store, usePage } from '../../state';
import { showLesson } from '../../state/changes';
import { LessonList } from './LessonList';
import { StepView } from './StepView';
import './lessons.css';

const FINISHED = 'finished lessons';

const openAt = (position?: LessonPosition): void => store.step(showLesson(position));

export default function LessonsPage(): JSX.Element {
  const position = usePage((state) => state.position);
  const named = useClassContents().lessons;
  const [finished, setFinished] = useState(() => [readStored<string[]>(FINISHED) ?? []].flat());
  const course = courseOf(named);
  if (!position) {
    return (
      <main className="lessons">
        <LessonList course={course} finished={finished} />
      </main>
    );
  }

  const { lesson, step } = position;
  const place = course.findIndex(({ id }) => id === lesson.id);
  const next = place < 0 ? undefined : course.at(place + 1);
  const isLast = step === lesson.steps.length - 1;
  const goTo = (index: number): void => openAt({ ...position, step: index, inputs: {} });
  const finish = showingErrors(async () => {
    const all = [...new Set([...finished, lesson.id])];
    writeStored(FINISHED, all);
    setFinished(all);
    openAt(next && (await withLessonDataset(startOfLesson(courseLesson(next.id, named) as Lesson, true))));
  });

  const titles = lesson.steps.map((each) => titleOf(lesson, each));
  const header = (
    <header>
      <button className="link" onClick={() => openAt()}>
        ‹ All lessons
      </button>
      <nav className="dots" aria-label="Steps">
        {titles.map((title, i) => (
          <button
            key={i}
            aria-label={`Step ${i + 1}: ${title}`}
            title={title}
            aria-current={i === step ? 'step' : undefined}
            onClick={() => goTo(i)}
          >
            {i + 1}
          </button>
        ))}
      </nav>
      <p>
        {place >= 0 && `Lesson ${place + 1} · `}
        {lesson.title}
      </p>
    </header>
  );
  const footer = (isDone: boolean): JSX.Element => (
    <footer className="row">
      <button disabled={step === 0} onClick={() => goTo(step - 1)}>
        Back
      </button>
      <button className={isDone ? 'primary' : undefined} onClick={isLast ? finish : () => goTo(step + 1)}>
        {!isLast ? 'Next' : next ? 'Next lesson' : 'Finish'}
      </button>
    </footer>
  );

  return (
    <main className="lessons">
      <StepView key={`${lesson.id}/${step}`} position={position} header={header} footer={footer} />
    </main>
  );
}
