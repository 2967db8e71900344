import { expect, test } from 'vitest';
import social from '../../../src/labs/social';
import { comparisonSentence, retentionSentence } from '../../../src/ui/pages/lab/sentences';
import { gridNames } from '../../../src/ui/services/words';

test.each([
  [0.85, 0.55, /kept 50% of One/],
  [0.97, 0.16, /lost all of One.*no better than chance/],
  [0.2, 0.2, /did not learn One/],
])('a fall from %f to %f is told against chance', (learned, now, sentence) => {
  expect(retentionSentence(social, [[0.25], [learned], [now]], ['One', 'Two'], 'accuracy')).toMatch(sentence);
});

test('results on other seeds or other events are not paired', () => {
  const record = (seed, value, shift = 0.9) => ({
    spec: { seed, settings: { shift } },
    status: 'finished',
    cells: [{ afterTask: 1, onTask: 1, metric: 'mrr', value }],
  });
  const entries = [
    { title: 'A', series: [record(0, 0.4)] },
    { title: 'B', series: [record(0, 0.4), record(1, 0.6)] },
  ];
  expect(comparisonSentence(entries, 'mrr', 'MRR')).toBe(
    'B ends at 0.500 and A at 0.400 on average MRR. Their seeds differ, so the gap may be random.',
  );
  expect(comparisonSentence([entries[0], { title: 'B', series: [record(0, 0.6, 0.2)] }], 'mrr', 'MRR')).toContain(
    'do not compare',
  );
});

test("a social task's row has its domain's name, and its column that row's number", () => {
  expect(gridNames(social, ['Clinic A', 'Harbour B', 'StoryCommonsense A'])).toEqual({
    columns: ['1', '2', '3'],
    rows: ['1 Clinic A', '2 Harbour B', '3 StoryCo… A'],
  });
});
