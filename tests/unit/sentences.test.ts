import { expect, test } from 'vitest';
import { retentionSentence } from '../../src/ui/lab/sentences';

test.each([
  [0.85, 0.55, /kept 50% of One/],
  [0.97, 0.16, /lost all of One.*no better than chance/],
  [0.2, 0.2, /did not learn One/],
])('a fall from %f to %f is told against chance', (learned, now, sentence) => {
  expect(retentionSentence([[0.25], [learned], [now]], ['One', 'Two'], 'accuracy', 0.25)).toMatch(sentence);
});
