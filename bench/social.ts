import { join } from 'node:path';
import { launchBrowser, realData, serveSite } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import { costOfRun, type Cost } from './command';
import { median } from './median';
import { peerProblem, timeEventGru } from './pytorch';

const ROUNDS = 3;
const DOMAINS = ['event2mind', 'conceptnet', 'storycommonsense-hail'];
const AS_THE_PEER =
  'encoder=gru dim=64 dropout=0.2 learningRate=0.003 betaE=0 mined=0 templates=off contentFilter=off curvePoints=0';

const row = (name: string, ours: number, peer: number, digits = 1): string[] => [
  name,
  ours.toFixed(digits),
  peer.toFixed(digits),
  `${(ours / peer).toFixed(2)}×`,
];

async function playgrounds(): Promise<void> {
  const [site, browser] = await Promise.all([serveSite(), launchBrowser()]);
  try {
    const [social, graph]: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
      const untilFinished = async (start: () => Promise<unknown>, last: string): Promise<number> => {
        const began = performance.now();
        await start();
        await page.getByRole('region', { name: last }).locator('tr:last-child .filled').first().waitFor();
        await page.locator('.status:visible', { hasText: 'Finished 2 runs' }).waitFor();
        return (performance.now() - began) / 1000;
      };
      graph.push(await untilFinished(() => page.goto(`${site.url}#/lab`), 'Decayed EWC'));
      await page.locator('.projection:not(.stale)', { hasText: 'May' }).waitFor();
      social.push(
        await untilFinished(() => page.getByLabel('Lab', { exact: true }).selectOption('Social events'), 'DR-EMR'),
      );
      await page.close();
    }
    console.log(`\nsocial-playground in Chromium ${browser.version()}`);
    console.log(
      alignColumns([
        ['', 'social-playground', 'playground', 'ratio'],
        row('two strategies finished (s)', median(social), median(graph)),
      ]),
    );
  } finally {
    site.stop();
    await browser.close();
  }
}

function classroom(folder: string, strategy: string, settings: string[] = []): Cost {
  const data = DOMAINS.map((name) => join(folder, name));
  return costOfRun(['--preset', 'social-classroom', '--strategies', strategy, '--data', ...data], settings);
}

export async function socialBenchmark(): Promise<void> {
  await playgrounds();
  const folder = realData('events');
  if (!folder) return console.log('\nSet FORGETTING_LAB_DATA to time social-classroom.');

  console.log('\nsocial-classroom from the command, once its texts are encoded');
  classroom(folder, 'ft', ['epochs=0']);
  const [ours, plain] = ['dr-emr', 'ft'].map((strategy) => classroom(folder, strategy));
  console.log(
    alignColumns([
      ['', 'dr-emr', 'ft', 'ratio'],
      row('the whole command (s)', ours.whole, plain.whole),
      row('the run alone (s)', ours.run, plain.run),
      row('peak memory (MB)', ours.megabytes, plain.megabytes, 0),
    ]),
  );

  const problem = peerProblem('eventgru.py');
  if (problem) return console.log(`\nEventGRU is not raced against PyTorch: ${problem}.`);
  const [gru, peer] = [classroom(folder, 'emr', AS_THE_PEER.split(' ')).run, timeEventGru(folder, 'emr')];
  console.log(
    `\n${alignColumns([['', 'Wasm', 'PyTorch', 'ratio'], row('EventGRU, a run of emr on one thread (s)', gru, peer)])}`,
  );
}
