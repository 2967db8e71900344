// A student's guesses and answers are kept in the sitting, so that a reload keeps them. An author's preview keeps none.
import { createContext, use, useState } from 'react';
import { activityOfQuestion } from '../../../teaching/assignments/assignment';
import type { HandInRow } from '../../../teaching/classroom/hand-in';
import { isAssignment, type Material } from '../../../teaching/course/material';
import {
  answerIn,
  predictionIn,
  recordAnswer,
  recordPrediction,
  useSitting,
  type Sitting,
} from '../../services/sitting';

export const IsPreview = createContext(false);

/** What runs are recorded under. */
export const useActivity = (activity: string): string => (use(IsPreview) ? 'preview' : activity);

interface Answer {
  answer?: string;
  /** Whether it met its checks when they were last run. */
  wasMet?: boolean;
  /** `more` are other cells of its row in the hand-in. */
  setAnswer: (answer: string, more?: HandInRow) => void;
}

export function useAnswer(activity: string): Answer {
  const [[own, setOwn], sitting, isPreview] = [useState<HandInRow>(), useSitting(), use(IsPreview)];
  const row = isPreview ? own : answerIn(sitting, activity);
  return {
    answer: row?.answer?.toString(),
    wasMet: row?.correct === undefined ? undefined : row.correct === 1,
    setAnswer: (answer, more) =>
      isPreview ? setOwn({ answer, ...more }) : recordAnswer(activity, { answer, ...more }),
  };
}

export type Progress = 'open' | 'unmet' | 'answered';

/** For each of an assignment's questions. */
export function progressIn(material: Material, sitting: Sitting): Progress[] {
  if (!isAssignment(material)) return [];
  return material.questions.map((question) => {
    const { answer = '', correct } = answerIn(sitting, activityOfQuestion(material, question)) ?? {};
    return String(answer).trim() === '' ? 'open' : 'checks' in question && correct !== 1 ? 'unmet' : 'answered';
  });
}

export function useGuess(activity: string, ask: string): [string | undefined, (guess: string, found?: string) => void] {
  const [own, sitting] = [useState<string>(), useSitting()];
  if (use(IsPreview)) return [own[0], (guess) => own[1](guess)];
  return [predictionIn(sitting, activity, ask), (guess, found) => recordPrediction(activity, ask, guess, found)];
}
