import { launchBrowser, realData, serveSite } from '../../scripts/product';
import { alignColumns } from '../../src/cli/table';
import { costOfRun } from '../command';
import { median } from '../median';
import { memoryGauge, peakDuring } from '../memory';
import { peerProblem, timeClassifier } from '../pytorch';

const STRATEGIES = ['ft', 'er-balanced'];
const ROUNDS = 3;
/** The lab's mean in a task, with a tenth of the examples held out for validation. */
const STEPS = 340;

function againstPyTorch(folder: string): void {
  const rows = STRATEGIES.map((strategy) => {
    const times = Array.from({ length: ROUNDS }, () => [
      costOfRun(['--preset', 'split-mnist', '--data', folder, '--strategies', strategy]).run,
      timeClassifier(folder, strategy, STEPS),
    ]);
    const [ours, peer] = [0, 1].map((side) => median(times.map((round) => round[side])));
    return [strategy, ours.toFixed(1), peer.toFixed(1), `${(ours / peer).toFixed(2)}×`];
  });
  console.log('\nA run of split-mnist in the class scenario, on one thread');
  console.log(alignColumns([['strategy', 'Wasm (s)', 'PyTorch (s)', 'ratio'], ...rows]));
}

async function inTheTab(folder: string): Promise<void> {
  const [site, browser] = await Promise.all([serveSite(), launchBrowser()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    page.setDefaultTimeout(600_000);
    const status = (text: string | RegExp): Promise<void> =>
      page.locator('.status:visible', { hasText: text }).waitFor();
    await page.goto(`${site.url}#/lab?preset=points`);
    const held = await memoryGauge(browser);
    const onPoints = await peakDuring(held, () => status('Finished'));
    const onMnist = await peakDuring(held, async () => {
      await page.getByRole('button', { name: 'Add data' }).click();
      await page.locator('.drop-zone input[webkitdirectory]').setInputFiles(folder);
      await page.getByRole('button', { name: 'Add and open in the Lab' }).click();
      await page.locator('.results', { hasText: '70,000' }).waitFor();
      await status(/Ready|task \d of/);
      const run = page.getByRole('button', { name: 'Run', exact: true });
      if (await run.isVisible()) await run.click();
      await status('Finished');
    });
    console.log("\nThe tab's peak memory, from reading MNIST until both of split-mnist's runs have finished");
    console.log(
      alignColumns([
        ['MB', 'on points', 'ratio'],
        [onMnist.toFixed(0), onPoints.toFixed(0), `${(onMnist / onPoints).toFixed(2)}×`],
      ]),
    );
  } finally {
    site.stop();
    await browser.close();
  }
}

export async function mnistBenchmark(): Promise<void> {
  const folder = realData('images/mnist');
  if (!folder) return console.log('\nMNIST is skipped: set FORGETTING_LAB_DATA.');
  await inTheTab(folder);
  const problem = peerProblem('classify.py');
  if (problem) console.log(`\nPyTorch is skipped: ${problem}.`);
  else againstPyTorch(folder);
}
