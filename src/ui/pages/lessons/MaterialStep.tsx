import { useMemo, type JSX } from 'react';
import { activityOfQuestion } from '../../../teaching/assignments/assignment';
import { stepWithOwnSeeds } from '../../../teaching/classroom/own-seeds';
import { isAssignment, stepsOf, type Material } from '../../../teaching/course/material';
import { titleOf } from '../../../teaching/lessons/plan';
import { answerIn, type Sitting } from '../../services/sitting';
import { QuestionStep } from '../homework/QuestionStep';
import { LessonStep, type StepProps } from './LessonStep';

/** `seed` is the student's own, if they have one. */
export function MaterialStep({
  material,
  seed,
  ...props
}: StepProps & { material: Material; seed?: number }): JSX.Element {
  const own = useMemo(
    () =>
      isAssignment(material) || seed === undefined
        ? material
        : { ...material, steps: material.steps.map((step) => stepWithOwnSeeds(material, step, seed)) },
    [material, seed],
  );
  return isAssignment(own) ? (
    <QuestionStep {...props} assignment={own} seed={seed ?? 0} />
  ) : (
    <LessonStep {...props} lesson={own} />
  );
}

/** For each of an assignment's questions, whether it has an answer. */
export const answeredIn = (material: Material, sitting: Sitting): boolean[] =>
  isAssignment(material)
    ? material.questions.map((question) => Boolean(answerIn(sitting, activityOfQuestion(material, question))?.trim()))
    : [];

interface DotsProps {
  material: Material;
  index: number;
  answered?: boolean[];
  onPick: (index: number) => void;
}

export function StepDots({ material, index, answered = [], onPick }: DotsProps): JSX.Element {
  const noun = isAssignment(material) ? 'Question' : 'Step';
  return (
    <nav className="dots" aria-label={`${noun}s`}>
      {stepsOf(material)
        .map((step) => titleOf(material, step))
        .map((title, i) => (
          <button
            key={i}
            className={answered[i] ? 'answered' : undefined}
            aria-label={`${noun} ${i + 1}: ${title}${answered[i] ? ', answered' : ''}`}
            title={title}
            aria-current={i === index ? 'step' : undefined}
            onClick={() => onPick(i)}
          >
            {i + 1}
          </button>
        ))}
    </nav>
  );
}
