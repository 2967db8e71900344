import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { COMMAND, realData } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import type { UsingModels } from '../src/library/types';
import { costOfRun } from './command';
import { figure, median } from './median';
import { peerProblem, timeForecaster } from './pytorch';

const QUESTIONS = ['China', 'Barack Obama', 'Citizen (Nigeria)', 'Iran', 'Japan'].flatMap((name) =>
  ['Consult', 'Make statement', 'Host a visit', 'Accuse'].flatMap((relation) => [
    { subject: name, relation },
    { object: name, relation },
  ]),
);

/** The milliseconds that the built library takes to load a model, and then over each query. */
async function timeQueries(folder: string): Promise<{ loading: number; queries: number[] }> {
  const { load } = (await import(pathToFileURL(resolve(dirname(COMMAND), 'index.js')).href)) as UsingModels;
  const times = [performance.now()];
  const model = await load(folder);
  for (const question of [QUESTIONS[0], ...QUESTIONS]) {
    await model.predict(question);
    times.push(performance.now());
  }
  model.close();
  const [loading, ...queries] = times.slice(1).map((time, i) => time - times[i]);
  return { loading, queries };
}

export async function forecastBenchmark(): Promise<void> {
  const data = realData('tkg/icews14-regcn');
  if (!data) return console.log('\nForecasting is skipped: set FORGETTING_LAB_DATA.');
  const [out, problem] = [mkdtempSync(join(tmpdir(), 'forgetting-lab-')), peerProblem('forecast.py')];
  if (problem) console.log(`\nPyTorch is skipped: ${problem}.`);
  try {
    const { whole, megabytes } = costOfRun(['--preset', 'forecast', '--data', data, '--strategies', 'ft'], [], out);
    const peer = problem ? NaN : timeForecaster(data);
    console.log('\nA whole command that trains counts on ICEWS14, on one thread');
    const costs = [figure(whole), figure(peer), figure(whole / peer, 2, '×'), figure(megabytes, 0)];
    console.log(alignColumns([['Wasm (s)', 'PyTorch (s)', 'ratio', 'peak MB'], costs]));
    const { loading, queries } = await timeQueries(out);
    console.log(`\nAsking that model ${queries.length} queries through the library, in ms`);
    const times = [loading, median(queries), Math.max(...queries)].map((ms) => figure(ms));
    console.log(alignColumns([['loading, with a first query', 'median', 'slowest'], times]));
  } finally {
    rmSync(out, { recursive: true });
  }
}
