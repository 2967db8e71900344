import { expect, test } from 'vitest';
import { resolveExperiment } from '../../../src/cli/flags';
import { experimentToJson } from '../../../src/experiment/experiment-file';
import { fileWith } from '../../support/command';

const settingsWith = async (flags, file) => (await resolveExperiment(file, flags)).experiment.settings;

test.each([
  [{ buffer: '1,000' }, 'one number or two'],
  [{ buffer: '1,500' }, 'one number or two'],
  [{ buffer: '500,12,500' }, 'one number or two'],
  [{ buffer: '250,000' }, 'one number or two'],
  [{ buffer: '1 000' }, 'one number or two'],
  [{ lambda: '0,05' }, 'one number or two'],
  [{ seeds: ['1,000'] }, 'one number or two'],
  [{ set: ['topEntities=2,500'] }, 'one number or two'],
  [{ buffer: '1.000' }, 'may mark thousands'],
  [{ set: ['batch=1.024'] }, 'may mark thousands'],
  [{ set: ['lambda=1', 'lambda=3'] }, '"lambda" is given twice'],
  [{ set: ['lambda=1'], lambda: '7' }, '"lambda" is given twice'],
  [{ set: ['learning-rate=0.1', 'learningRate=0.2'] }, 'given twice'],
])('%j is ambiguous', (flags, cause) => expect(settingsWith(flags)).rejects.toThrow(cause));

test.each([
  [{ buffer: '500,1500' }, { buffer: [500, 1500] }],
  [{ buffer: '50,400' }, { buffer: [50, 400] }],
  [{ buffer: '0,100,400' }, { buffer: [0, 100, 400] }],
  [{ buffer: '500,1' }, { buffer: [500, 1] }],
  [{ lambda: '1,10,100' }, { lambda: [1, 10, 100] }],
  [{ lambda: '1.000' }, { lambda: [1] }],
  [{ lambda: '1 3' }, { lambda: [1, 3] }],
  [{ set: ['dim=8,128'] }, { dim: [8, 128] }],
])('%j is not', async (flags, settings) => expect(await settingsWith(flags)).toMatchObject(settings));

test("a file that names a study gets the study's grid, unless it has its own", async () => {
  const { buffer } = await settingsWith({ study: 'memory-size' });
  expect(buffer).toHaveLength(5);
  expect(await settingsWith({}, fileWith('a.json', '{"study":"memory-size"}'))).toMatchObject({ buffer });
  const own = fileWith('b.json', '{"study":"memory-size","settings":{"buffer":[5,9]}}');
  expect(await settingsWith({}, own)).toMatchObject({ buffer: [5, 9] });
});

test('an experiment on a table of social events repeats from a renamed copy, and not from other rows', async () => {
  const table = 'event,intent\nAda runs,to be fit\nBo reads,to learn\n';
  const { experiment } = await resolveExperiment(undefined, { data: [fileWith('diary.csv', table)] });
  const file = fileWith('experiment.json', experimentToJson(experiment));
  const checksumOf = async (name, text) =>
    (await resolveExperiment(file, { data: [fileWith(name, text)] })).dataset.checksum;
  for (const name of ['diary (1).csv', 'notes.csv'])
    expect(await checksumOf(name, table)).toBe(experiment.data.checksum);
  expect(await checksumOf('diary (1).csv', `${table}Cy naps,to rest\n`)).not.toBe(experiment.data.checksum);
});

test('a setting that a file gives twice is refused', () =>
  expect(settingsWith({}, fileWith('a.json', '{"seeds":[1,1],"settings":{"lambda":1,"lambda":3}}'))).rejects.toThrow(
    '"lambda" is given twice',
  ));
