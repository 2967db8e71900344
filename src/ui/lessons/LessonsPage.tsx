import { useState, type JSX } from 'react';
import type { Lesson } from '../../experiment/lessons/lesson';
import { titleOf } from '../../experiment/lessons/plan';
import { courseLesson, visitTo, type Visit } from '../../experiment/lessons/visit';
import { classContents } from '../classroom/contents';
import { findDataset } from '../datasets/useDatasets';
import { complain } from '../messages';
import { recall, remember } from '../remembered';
import { useSignal } from '../signal';
import { store, usePage } from '../state';
import { showLesson } from '../state/changes';
import { LessonList } from './LessonList';
import './lessons.css';
import { courseOf } from './library';
import { StepView } from './StepView';

const FINISHED = 'finished lessons';

const onVisit = (visit?: Visit): void => store.step(showLesson(visit));

async function begin(id: string, named: unknown[]): Promise<void> {
  const visit = visitTo(courseLesson(id, named) as Lesson, true);
  onVisit({ ...visit, dataset: visit.needs && (await findDataset(visit.needs)) });
}

export default function LessonsPage(): JSX.Element {
  const [visit, named] = [usePage((state) => state.visit), useSignal(classContents).lessons];
  const [finished, setFinished] = useState(() => [recall<string[]>(FINISHED) ?? []].flat());
  const course = courseOf(named);
  if (!visit) {
    return (
      <main className="lessons">
        <LessonList {...{ course, finished }} />
      </main>
    );
  }

  const { lesson, step } = visit;
  const key = `${lesson.id}/${step}`;
  const place = course.findIndex(({ id }) => id === lesson.id);
  const next = place < 0 ? undefined : course.at(place + 1);
  const isLast = step === lesson.steps.length - 1;
  const goTo = (index: number): void => onVisit({ ...visit, step: index, moves: {} });
  const finish = (): void => {
    const all = [...new Set([...finished, lesson.id])];
    remember(FINISHED, all);
    setFinished(all);
    if (next) begin(next.id, named).catch(complain);
    else onVisit();
  };

  const header = (
    <header>
      <button className="link" onClick={() => onVisit(undefined)}>
        ‹ All lessons
      </button>
      <nav className="dots" aria-label="Steps">
        {lesson.steps
          .map((each) => titleOf(lesson, each))
          .map((title, i) => (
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
      <StepView key={key} onMoves={(moves) => onVisit({ ...visit, moves })} {...{ visit, header, footer }} />
    </main>
  );
}
