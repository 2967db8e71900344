import { expect, test } from 'vitest';
import { lab, mrrOf, rowsOf, scratch, textOf } from '../support/command';
import { quickFlags } from '../support/quick';

test('the files have the promised columns, and the summary follows from the scores', async () => {
  const out = scratch();
  await lab(`run --strategies ft,dewc+er --lambda 1,3 --buffer 50 ${quickFlags({ dim: [4, 8] })}`, ['--out', out]);
  const header = (name) => textOf(out, name).split('\r\n')[0];
  expect(header('scores.csv')).toMatch(/^run,strategy,seed,after_task,on_task,metric,value,/);
  expect(header('curves.csv')).toMatch(/^run,step,on_task,metric,value,/);
  expect(header('summary.csv')).toMatch(
    /^run,strategy,seed,metric,average,current,bwt,fwt,forgetting,lambda,alpha,buffer,stored_events,steps,seconds,backend,dim,/,
  );

  const summary = mrrOf(out);
  expect(summary.map(({ dim, lambda }) => [dim, lambda])).toEqual([
    [4, null],
    [8, null],
    [4, 1],
    [4, 3],
    [8, 1],
    [8, 3],
  ]);
  const last = summary.at(-1);
  const [, , p11, , p21, p22] = rowsOf(out, 'scores.csv')
    .filter(({ run, metric }) => run === last.run && metric === 'mrr')
    .map(({ value }) => value);
  expect(last).toMatchObject({
    average: (p21 + p22) / 2,
    current: p22,
    bwt: p21 - p11,
    stored_events: 50,
    filter: 'raw',
    data: 'Simulated world',
  });
  expect(last.fisher).toMatch(/sampled-labels/);
});
