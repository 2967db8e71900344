import { useState, type JSX } from 'react';
import type { GivenFile } from '../../data/read/sources';
import type { Lesson } from '../../experiment/lessons/lesson';
import { classContents } from '../classroom/contents';
import type { Chosen } from '../lab/useSetup';
import { recall, remember } from '../remembered';
import { useSignal } from '../signal';
import { LessonList } from './LessonList';
import './lessons.css';
import { courseLesson, courseOf, visitTo, type Visit } from './library';
import { StepView } from './StepView';

interface Props {
  visit?: Visit;
  onVisit: (visit?: Visit) => void;
  /** By lesson and step. They last for the sitting. */
  predictions: Record<string, number>;
  onPredictions: (predictions: Record<string, number>) => void;
  onLoad: (files: GivenFile[]) => void;
  onOpenInLab: (chosen: Chosen) => void;
}

const FINISHED = 'finished lessons';

export default function LessonsPage({
  visit,
  onVisit,
  predictions,
  onPredictions,
  onLoad,
  onOpenInLab,
}: Props): JSX.Element {
  const [finished, setFinished] = useState(() => [recall<string[]>(FINISHED) ?? []].flat());
  const course = courseOf(useSignal(classContents).lessons);
  if (!visit) {
    return (
      <main className="lessons">
        <LessonList {...{ course, finished, onLoad }} />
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
    onVisit(next && visitTo(courseLesson(next.id) as Lesson, true));
  };

  const header = (
    <header>
      <button className="link" onClick={() => onVisit(undefined)}>
        ‹ All lessons
      </button>
      <nav className="dots" aria-label="Steps">
        {lesson.steps.map(({ title }, i) => (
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
      <StepView
        key={key}
        predicted={predictions[key]}
        onPredict={(answer) => onPredictions({ ...predictions, [key]: answer })}
        onMoves={(moves) => onVisit({ ...visit, moves })}
        {...{ visit, onOpenInLab, header, footer }}
      />
    </main>
  );
}
