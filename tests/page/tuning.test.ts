import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { open } from '../support/browser/open';
import { button, downloaded, drop, exported, runsFinish, status, type } from '../support/browser/page';
import { lab, parseCsv, scratch, textOf } from '../support/command';
import { QUICK, quickFlags, quickLink } from '../support/quick';

const CHANGES = { tasks: 3, epochs: 2, batch: 32 };

async function openQuick(strategies = ['ft', 'full']) {
  const page = await open({ address: quickLink({ ...CHANGES, strategies, seeds: [0, 1] }), cores: 2 });
  await runsFinish(page, 2 * strategies.length);
  return page;
}

const texts = (locator) => () => locator.allTextContents();

test('looking back, by the slider or the step button, takes every plot with it', async () => {
  const page = await openQuick();
  const card = page.locator('.strategy').first();
  const shown = async () => ({
    cells: await card.locator('td.filled').count(),
    curves: await card.locator('.js-line').count(),
    picture: await page.locator('.projection:not(.stale) .task-name').allTextContents(),
    ranks: (await page.locator('.ranks tbody tr:first-child td').allTextContents()).filter(Boolean).length,
  });
  await expect.poll(shown).toEqual({ cells: 9, curves: 3, picture: ['March'], ranks: 3 });
  await page.getByLabel('Look back').fill('2');
  await expect.poll(shown).toEqual({ cells: 6, curves: 2, picture: ['February'], ranks: 2 });
  await button(page, 'Step one task').click();
  await button(page, 'Step one task').click();
  await expect.poll(shown).toEqual({ cells: 3, curves: 1, picture: ['January'], ranks: 1 });
  await status(page, 'Finished 4 runs');
});

test('a composed strategy can be pinned, and stays beside the next result in the cards and the trade-off', async () => {
  const page = await openQuick(['ft']);
  await button(page, '+ Add a strategy').click();
  await page.getByLabel('Penalty').selectOption('online-ewc');
  await page.getByLabel('Memory').selectOption('agem');
  await button(page, 'Add').click();
  await runsFinish(page, 4);
  const cellsOf = (index) => page.locator('.strategy').nth(index).locator('td.filled');
  const before = await cellsOf(1).allTextContents();
  await button(page, 'Pin').last().click();
  await page.getByLabel('Panel').selectOption('Trade-off');
  await type(page, 'λ value', '300');
  await runsFinish(page, 4);

  await expect
    .poll(texts(page.locator('.trade-off .textpoint')))
    .toEqual(['ft', 'online-ewc+agem, λ 300', 'online-ewc+agem, λ 10']);
  expect(await cellsOf(2).allTextContents()).toEqual(before);
  expect(await cellsOf(1).allTextContents()).not.toEqual(before);
  await button(page, 'Unpin').click();
  expect(await page.locator('.strategy').count()).toBe(2);
});

test("a study is one click, gives the command's table, and its figure saves as SVG and PNG", async () => {
  const page = await openQuick();
  await button(page, 'Studies').click();
  await button(page, 'Ablation').click();
  await runsFinish(page, 10);
  const out = scratch();
  await lab(`run --study ablation --seeds 0,1 ${quickFlags(CHANGES)}`, ['--out', out]);
  expect(await exported(page, 'study.csv')).toBe(textOf(out, 'study.csv'));
  expect(await page.locator('.findings b').allTextContents()).toEqual(
    parseCsv(textOf(out, 'study.csv')).flatMap(({ verdict }) => verdict ?? []),
  );

  const svg = String(await downloaded(page, 'Save: Ablation', 'As SVG'));
  expect(svg).not.toContain('clip-path="url(#legend');
  expect(svg).toMatch(/^<svg[^]*Ablation \(Simulated world\)/);
  const png = await downloaded(page, 'Save: Ablation', 'As PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual([
    'PNG',
    2 * Number(/width="(\d+)"/.exec(svg)[1]),
  ]);
});

test('a λ × α sweep marks the best on validation, and a cell opens its run', async () => {
  const page = await openQuick();
  await button(page, 'Studies').click();
  await button(page, 'Sweep').click();
  await type(page, 'λ values', '1, 30, 1000');
  await page.getByLabel('Second setting').selectOption('alpha');
  await type(page, 'α values', '0.1, 1');
  await page.getByRole('rowheader', { name: 'α 1', exact: true }).waitFor();
  await runsFinish(page, 12);

  const validation = parseCsv(await exported(page, 'summary.csv')).filter(({ metric }) => metric === 'valid_mrr');
  const total = ({ lambda, alpha }) =>
    validation.filter((row) => row.lambda === lambda && row.alpha === alpha).reduce((sum, row) => sum + row.average, 0);
  const [best] = validation.toSorted((a, b) => total(b) - total(a));
  expect(await page.locator('.best').textContent()).toContain(`Best on validation: λ ${best.lambda}, α ${best.alpha}.`);
  expect(
    String(await downloaded(page, 'Save: Decayed EWC: test MRR by λ and α', 'As SVG')).match(/★ 0\./g),
  ).toHaveLength(1);

  const corner = page.locator('.heat-map td button').last();
  const [score] = /0\.\d{3}/.exec(await corner.textContent());
  await corner.click();
  const opened = page.getByRole('region', { name: 'Decayed EWC', exact: true });
  await expect.poll(texts(opened.locator('header p'))).toEqual(['λ 1000 · α 1 · mean of 2 seeds']);
  expect(await opened.locator('.figures b').first().textContent()).toBe(score);

  const file = join(scratch(), 'sweep.json');
  writeFileSync(file, JSON.stringify({ strategies: ['er'], settings: { ...QUICK, buffer: [0, 50] } }));
  await drop(page, file);
  await page.getByRole('heading', { name: 'Random replay: test MRR by Buffer' }).waitFor();
});

test('λ = auto is plotted, and an open world offers its split scores', async () => {
  const page = await open({ address: quickLink({ ...CHANGES, strategies: 'dewc,blend', world: 'open' }) });
  await runsFinish(page, 2);
  await type(page, 'λ value', 'auto');
  await page.getByText('was λ 10').waitFor();
  await runsFinish(page, 2);
  await page.getByLabel('Panel').selectOption('λ chosen');
  await page.getByRole('button', { name: 'Table: The λ chosen' }).click();
  const shown = await page.getByRole('dialog').locator('tbody td:last-child').allTextContents();
  await page.keyboard.press('Escape');
  const chosen = parseCsv(await exported(page, 'curves.csv')).filter(({ metric }) => metric === 'lambda');
  expect(chosen.map(({ on_task: task }) => task)).toEqual([2, 3]);
  expect(shown.map(Number)).toEqual(chosen.map(({ value }) => value));

  await page.getByLabel('Metric').selectOption('MRR on known entities');
  await expect.poll(() => page.locator('.matrix').first().locator('td.filled').count()).toBe(6);
});
