import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { realData } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import { randomEvents } from '../src/labs/graph/data/random-events';
import { costOfRun, inScratch, type Cost } from './command';
import { figure } from './median';

function onRandomEvents(strategy: string, events: number, tasks: number, entities = 500): Cost {
  return inScratch((folder) => {
    const { subjects, relations, objects, times } = randomEvents(entities, events);
    const file = join(folder, 'events.csv');
    writeFileSync(
      file,
      Array.from(times, (time, i) => `e${subjects[i]},r${relations[i]},e${objects[i]},${time}\n`).join(''),
    );
    return costOfRun(
      ['--preset', 'classroom', '--strategies', strategy, '--data', file],
      [`tasks=${tasks}`, 'buffer=300', 'shortcuts=off'],
    );
  });
}

export function growthBenchmark(): void {
  const table = [['full, on', 'the command (s)', 'ratio', 'peak (MB)', 'ratio']];
  let base: Cost | undefined;
  for (const [events, tasks] of [
    [20_000, 4],
    [200_000, 4],
    [200_000, 40],
  ]) {
    const cost = onRandomEvents('full', events, tasks);
    base ??= cost;
    const ratios = [cost.whole / base.whole, cost.megabytes / base.megabytes].map((ratio) => figure(ratio, 1, '×'));
    table.push([
      `${events} events, ${tasks} tasks`,
      figure(cost.whole),
      ratios[0],
      figure(cost.megabytes, 0),
      ratios[1],
    ]);
  }
  console.log(`\nclassroom's model on random events\n${alignColumns(table)}`);

  const many = [25, 100, 200].map((tasks) => ({ tasks, ...onRandomEvents('ft,full', 4000, tasks, 30) }));
  const rows = many.map(({ tasks, whole, megabytes }) => [
    ...[`${tasks} tasks`, figure(whole), figure(megabytes, 0)],
    figure(megabytes / many[0].megabytes, 1, '×'),
  ]);
  console.log(
    `\n${alignColumns([['ft and full, on 4,000 events', 'the command (s)', 'peak (MB)', 'ratio'], ...rows])}`,
  );

  const folder = realData('tkg/icews18');
  if (!folder) return console.log('Set FORGETTING_LAB_DATA to measure a month of ICEWS18.');
  const flags = ['--preset', 'icews-m', '--data', folder, '--strategies', 'full'];
  const month = costOfRun(flags, [
    'tasks=1',
    'epochs=1',
    'batch=512',
    'shortcuts=off',
    'curvePoints=0',
    'timeUnit=hour',
    'startDate=2018-01-01',
  ]);
  console.log(
    `An epoch of ICEWS18's January, scored and consolidated: ${figure(month.whole)} s, ${figure(month.megabytes, 0)} MB at the peak`,
  );
}
