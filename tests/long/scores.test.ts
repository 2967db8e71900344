import { expect, inject, test } from 'vitest';
import { lab, meanOf, mrrOf, scratch, socialData } from '../support/command';

const tried = (seeds) => (inject('isLong') ? seeds : seeds.slice(0, 1));
const JOBS = `--jobs ${inject('isLong') ? 2 : 1}`;

test('on playground, ft forgets and full wins back more than half of it, on every seed tried', async () => {
  const out = scratch();
  const seeds = tried([4294967295, 0, 1, 2, 3, 4, 5, 1234]);
  const { status, stdout } = await lab(`run ${JOBS} --seeds ${seeds}`, ['--out', out]);
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`Simulated world[^]*\nft +${seeds.length} [^]*\nfull +${seeds.length} `));
  for (const seed of seeds) {
    const [ft, full] = mrrOf(out).filter((row) => row.seed === seed);
    expect(ft.bwt).toBeLessThan(-0.15);
    expect(full.bwt).toBeGreaterThan(ft.bwt / 2);
  }
});

test("EventGRU on the three domains reaches PyTorch's intent accuracy", async (context) => {
  const [out, data] = [scratch(), socialData(context, ['event2mind', 'conceptnet', 'storycommonsense-hail'])];
  const settings =
    'encoder=gru dim=64 dropout=0.2 learningRate=0.003 betaE=0 mined=0 templates=off contentFilter=off curvePoints=0';
  await lab(
    `run ${JOBS} --preset social-classroom --strategies ft,emr --seeds ${tried([0, 1, 2, 3, 4, 5])}`,
    settings.replace(/(^| )/g, '$1--set '),
    ['--data', ...data, '--out', out],
  );
  // The means of a PyTorch implementation with these settings, over six orders.
  for (const [strategy, expected] of Object.entries({ ft: 0.318, emr: 0.364 }))
    expect(Math.abs(meanOf(out, 'average', { metric: 'intent_accuracy', strategy }) - expected)).toBeLessThan(0.03);
});
