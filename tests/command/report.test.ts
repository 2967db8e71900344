import { expect, test } from 'vitest';
import { lab, meanOf, scratch, textOf } from '../support/command';
import { quickFlags } from '../support/quick';

test("the built command reports a run's folder, with the averages of its summary", async () => {
  const [results, out] = [scratch(), scratch()];
  await lab('run --strategies ft,recurrence', quickFlags(), ['--out', results]);
  expect((await lab('report', [results, '--out', out])).status).toBe(0);
  const markdown = textOf(out, 'report.md');
  const average = meanOf(results, 'average', { strategy: 'ft', metric: 'mrr' });
  expect(markdown).toContain(`| Fine-tuning | 1 | ${average.toFixed(3)} |`);
  expect(markdown).toContain('](figures/1-mrr-curves-1-ft.svg)');
  expect(textOf(out, 'figures/1-mrr-curves-1-ft.pdf')).toMatch(/^%PDF/);
  expect(textOf(out, 'references.bib')).toContain('History Repeats');
});
