import { useState, type JSX } from 'react';
import { titleOf } from '../../../teaching/lessons/plan';
import { courseLesson, startOfLesson, type LessonPosition } from '../../../teaching/lessons/position';
import type { Lesson } from '../../../teaching/lessons/schema';
import { useClassContents } from '../../services/class-contents';
import { withItsDataset } from '../../services/datasets';
import { courseOf } from '../../services/lessons';
import { showingErrors } from '../../services/messages';
import { recall, remember } from '../../services/remembered';
import { store, usePage } from '../../state';
import { showLesson } from '../../state/changes';
import { LessonList } from './LessonList';
import { StepView } from './StepView';
import './lessons.css';

const FINISHED = 'finished lessons';

const onPosition = (visit?: LessonPosition): void => store.step(showLesson(visit));

export default function LessonsPage(): JSX.Element {
  const visit = usePage((state) => state.visit);
  const named = useClassContents().lessons;
  const [finished, setFinished] = useState(() => [recall<string[]>(FINISHED) ?? []].flat());
  const course = courseOf(named);
  if (!visit) {
    return (
      <main className="lessons">
        <LessonList course={course} finished={finished} />
      </main>
    );
  }

  const { lesson, step } = visit;
  const key = `${lesson.id}/${step}`;
  const place = course.findIndex(({ id }) => id === lesson.id);
  const next = place < 0 ? undefined : course.at(place + 1);
  const isLast = step === lesson.steps.length - 1;
  const goTo = (index: number): void => onPosition({ ...visit, step: index, moves: {} });
  const finish = showingErrors(async () => {
    const all = [...new Set([...finished, lesson.id])];
    remember(FINISHED, all);
    setFinished(all);
    onPosition(next && (await withItsDataset(startOfLesson(courseLesson(next.id, named) as Lesson, true))));
  });

  const titles = lesson.steps.map((each) => titleOf(lesson, each));
  const header = (
    <header>
      <button className="link" onClick={() => onPosition(undefined)}>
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
      <StepView key={key} visit={visit} header={header} footer={footer} />
    </main>
  );
}
