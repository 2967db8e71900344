import type { Term } from '../../core/learner';

/** In task t, the terms of the present weigh 1/t and those of the past 1 − 1/t, so that every task counts alike. */
export function balanced(present: Term[], past: Term[], tasksBefore: number): Term[] {
  const share = 1 / (tasksBefore + 1);
  const scaled = (terms: Term[], factor: number): Term[] =>
    terms.map((term) => ({ ...term, weight: factor * term.weight }));
  return [...scaled(present, share), ...scaled(past, 1 - share)];
}
