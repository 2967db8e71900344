import { lazy, Suspense, useState, type JSX } from 'react';
import { isAssignment, stepsOf, type Material } from '../../../teaching/course/material';
import { courseLesson, startOfLesson, type LessonPosition } from '../../../teaching/course/position';
import { useClassContents } from '../../services/class-contents';
import { withLessonDataset } from '../../services/datasets';
import { namedIn, sectionsOf } from '../../services/lessons';
import { showingErrors } from '../../services/messages';
import { useSitting } from '../../services/sitting';
import { readStored, writeStored } from '../../services/web-storage';
import { store, usePage } from '../../state';
import { showLesson } from '../../state/changes';
import { ownSeedOf } from '../../state/state';
import { LessonList } from './LessonList';
import { MaterialStep, StepDots } from './MaterialStep';
import { progressIn } from './work';
import './lessons.css';

const Writer = lazy(() => import('../writing/Writer'));
const HandInDialog = lazy(() => import('../classroom/HandInDialog'));

const FINISHED = 'finished lessons';

const openAt = (position?: LessonPosition): void => store.step(showLesson(position));

export default function LessonsPage(): JSX.Element {
  const [position, view] = [usePage((state) => state.position), usePage((state) => state.lessonsView)];
  const seed = usePage((state) =>
    state.position && isAssignment(state.position.lesson) ? state.studentSeed : ownSeedOf(state),
  );
  const [contents, sitting] = [useClassContents(), useSitting()];
  const [finished, setFinished] = useState(() => [readStored<string[]>(FINISHED) ?? []].flat());
  const [isHandingIn, setHandingIn] = useState(false);
  const sections = sectionsOf(contents, view);
  if (!position) {
    return view === 'write' ? (
      <Writer />
    ) : (
      <main className="lessons">
        <LessonList sections={sections} finished={finished} />
      </main>
    );
  }

  const { lesson, step, inputs, dataset } = position;
  const section = sections.find(({ lessons }) => lessons.some(({ id }) => id === lesson.id));
  const place = section?.lessons.findIndex(({ id }) => id === lesson.id) ?? -1;
  const next = section?.lessons.at(place + 1);
  const isLast = step === stepsOf(lesson).length - 1;
  const progress = progressIn(lesson, sitting);
  const goTo = (index: number): void => openAt({ ...position, step: index, inputs: {} });
  const finish = showingErrors(async () => {
    if (isAssignment(lesson)) return setHandingIn(true);
    const all = [...new Set([...finished, lesson.id])];
    writeStored(FINISHED, all);
    setFinished(all);
    openAt(
      next && (await withLessonDataset(startOfLesson(courseLesson(next.id, namedIn(contents)) as Material, true))),
    );
  });

  const header = (
    <header>
      <button className="link" onClick={() => openAt()}>
        ‹ All lessons
      </button>
      <StepDots material={lesson} index={step} progress={progress} onPick={goTo} />
      <p>
        {section && `${[section.label, `Lesson ${place + 1}`].filter(Boolean).join(' · ')} · `}
        {lesson.title}
        {isAssignment(lesson) &&
          ` · ${sitting.name} · ${progress.filter((each) => each === 'answered').length} of ${progress.length} done`}
      </p>
    </header>
  );
  const footer = (isDone: boolean): JSX.Element => (
    <footer className="row">
      <button disabled={step === 0} onClick={() => goTo(step - 1)}>
        Back
      </button>
      <button className={isDone ? 'primary' : undefined} onClick={isLast ? finish : () => goTo(step + 1)}>
        {!isLast ? 'Next' : isAssignment(lesson) ? 'Hand it in' : next ? 'Next lesson' : 'Finish'}
      </button>
    </footer>
  );

  return (
    <main className="lessons">
      <MaterialStep
        key={`${lesson.id}/${step}`}
        {...{ seed, inputs, dataset, header, footer }}
        material={lesson}
        index={step}
        onInputs={(own) => openAt({ ...position, inputs: own })}
      />
      <Suspense>{isHandingIn && <HandInDialog onClose={() => setHandingIn(false)} />}</Suspense>
    </main>
  );
}
