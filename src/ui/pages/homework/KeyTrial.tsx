import { useMemo, type JSX } from 'react';
import type { Assignment } from '../../../teaching/assignments/schema';
import type { Submission } from '../../../teaching/marking/submissions';
import { useMarked } from '../marking/useMarked';

const SEEDS = 10;

/** Marks the key's own answer on several seeds, to show whether every student can get the marks. */
export function KeyTrial({
  assignment,
  index,
  answer,
}: {
  assignment: Assignment;
  index: number;
  answer: string;
}): JSX.Element {
  const alone = useMemo(() => ({ ...assignment, questions: [assignment.questions[index]] }), [assignment, index]);
  const submissions = useMemo(
    () =>
      Array.from({ length: SEEDS }, (_, i): Submission => {
        const answers = new Map([[alone.questions[0].id, { text: answer, seed: 1000 * (i + 1), claims: [] }]]);
        return { name: '', id: '', label: '', ownSeeds: [], answers, runs: [], notes: [] };
      }),
    [alone, answer],
  );
  const { done, all, failure } = useMarked(submissions, alone, true, false);
  const misses = all?.map(({ answers: [marked] }) => marked).filter(({ automatic }) => !automatic);
  const firstMiss = misses?.[0]?.remarks.filter((remark) => !remark.startsWith('Met')).join(' ') ?? '';
  return (
    <p role="status">
      {failure ??
        (misses
          ? `It gets the marks on ${SEEDS - misses.length} of ${SEEDS} seeds. ${firstMiss}`
          : `Trying seed ${done + 1} of ${SEEDS}…`)}
    </p>
  );
}
