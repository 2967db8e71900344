import { useMemo, type JSX } from 'react';
import { stepWithOwnSeeds } from '../../../teaching/classroom/own-seeds';
import { isAssignment, stepsOf, type Material } from '../../../teaching/course/material';
import { titleOf } from '../../../teaching/lessons/plan';
import { QuestionStep } from '../homework/QuestionStep';
import { LessonStep, type StepProps } from './LessonStep';
import type { Progress } from './work';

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

const PROGRESS_IN_WORDS = { open: '', unmet: ', with checks not met', answered: ', answered' };

interface DotsProps {
  material: Material;
  index: number;
  progress?: Progress[];
  onPick: (index: number) => void;
}

export function StepDots({ material, index, progress = [], onPick }: DotsProps): JSX.Element {
  const noun = isAssignment(material) ? 'Question' : 'Step';
  return (
    <nav className="dots" aria-label={`${noun}s`}>
      {stepsOf(material)
        .map((step) => titleOf(material, step))
        .map((title, i) => (
          <button
            key={i}
            className={progress[i]}
            aria-label={`${noun} ${i + 1}: ${title}${PROGRESS_IN_WORDS[progress[i] ?? 'open']}`}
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
