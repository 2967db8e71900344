// A student's guesses and answers are kept in the sitting, so that a reload keeps them. An author's preview keeps none.
import { createContext, use, useState } from 'react';
import { answerIn, predictionIn, recordAnswer, recordPrediction, useSitting } from '../../services/sitting';

export const IsPreview = createContext(false);

/** What runs are recorded under. */
export const useActivity = (activity: string): string => (use(IsPreview) ? 'preview' : activity);

/** `seed` is the student's. */
export function useAnswer(activity: string, seed?: number): [string | undefined, (answer: string) => void] {
  const [own, sitting] = [useState<string>(), useSitting()];
  return use(IsPreview) ? own : [answerIn(sitting, activity), (answer) => recordAnswer(activity, answer, seed)];
}

export function useGuess(activity: string, ask: string): [string | undefined, (guess: string, found?: string) => void] {
  const [own, sitting] = [useState<string>(), useSitting()];
  if (use(IsPreview)) return [own[0], (guess) => own[1](guess)];
  return [predictionIn(sitting, activity, ask), (guess, found) => recordPrediction(activity, ask, guess, found)];
}
