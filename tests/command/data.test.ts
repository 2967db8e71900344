import { existsSync, readdirSync, writeFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rawIcews } from '../../scripts/raw-icews';
import { catalogue, filesOf } from '../../src/experiment/catalogue';
import { presets } from '../../src/experiment/labs';
import { dataOrSkip, fileWith, lab, labWith, mrrOf, rowsOf, scratch, textOf } from '../support/command';
import { zipped } from '../support/files';
import { localMirror, publishedFiles } from '../support/mirror';

const REMOTE = filesOf(Object.keys(catalogue()));
const QUICK = '--jobs 1 --set epochs=1 --set dim=8 --set history=2 --set curvePoints=0';
const facts = async (running) => JSON.parse((await running).stdout);

test('a preset downloads its data once, dates its tasks, and its experiment runs elsewhere', async (context) => {
  const { hub, asked } = await localMirror(context, REMOTE);
  const [cache, out, again] = [scratch(), scratch(), scratch()];
  const variables = { FORGETTING_LAB_MIRROR: hub, FORGETTING_LAB_CACHE: cache };
  const { stderr } = await labWith(
    variables,
    `run --preset classroom --strategies ft --set window=month --set tasks=2 ${QUICK}`,
    ['--out', out],
  );
  expect(stderr).toContain('Downloading ICEWS14, 1.9 MB. Terms: For research and teaching only.');
  const { checksum } = await facts(lab('inspect --json', [dataOrSkip(context, 'tkg/icews14')]));
  expect(JSON.parse(textOf(out, 'experiment.json'))).toMatchObject({
    data: { name: 'ICEWS14', checksum, paths: ['icews14'] },
    settings: { timeUnit: 'hour', startDate: '2014-01-01' },
  });

  writeFileSync(join(cache, 'data/icews14/test.txt'), 'damaged');
  await labWith(variables, 'run --jobs 1', [join(out, 'experiment.json'), '--out', again]);
  expect(asked.slice(5)).toEqual(['/icews14/test.txt']);
  expect(textOf(again, 'scores.csv')).toBe(textOf(out, 'scores.csv'));
});

test('a download that fails keeps nothing, and gives the links', async (context) => {
  const { hub } = await localMirror(context, REMOTE, (url, bytes) =>
    url.endsWith('relation2id.txt') ? bytes.reverse() : bytes,
  );
  const cache = scratch();
  const { status, stderr } = await labWith(
    { FORGETTING_LAB_MIRROR: hub, FORGETTING_LAB_CACHE: cache },
    'inspect ICEWS14',
  );
  expect([status, readdirSync(cache)]).toEqual([2, []]);
  for (const text of ['relation2id.txt could not be downloaded', ...catalogue().icews14.files.map(({ url }) => url)])
    expect(stderr).toContain(text);
});

test.for([
  ['icews18', { name: 'ICEWS18', events: 468_558, entities: 23_033, relations: 256, duplicates: 0, skipped: 0 }],
  ['icews14 --from 2014-03-01 --to 2014-04-30', { events: 7645 + 7009 }],
  ['gdelt-3-days', { events: 238_765, calendar: { timeUnit: '15min' } }],
  [
    'event2mind conceptnet storycommonsense glucose quora mrpc hard-similarity transitive twitter-url socialiqa',
    {
      // Event2Mind has one event fewer than its count elsewhere: its only intent is another spelling of "none".
      domains: { 'ATOMIC/Event2Mind': 21_368, ConceptNet: 1142, GLUCOSE: 581, StoryCommonsense: 10_822 },
      pretrainingPairs: 2048 + 2500 + 2753,
      tests: {
        similarity: 1115,
        ratings: 108,
        paraphrasesTrain: 42_200,
        paraphrasesTest: 1821 + 7513,
        socialIqaTrain: 33_410,
        socialIqaTest: 1954,
      },
    },
  ],
])('the catalogue gives %s', async ([names, expected], context) => {
  const { hub } = await localMirror(context, REMOTE);
  expect(await facts(labWith({ FORGETTING_LAB_MIRROR: hub }, `inspect --json ${names}`))).toMatchObject(expected);
});

test('every address, size and hash is the one on record', (context) => {
  const published = publishedFiles(context);
  // The pictures are recorded in another way: a mirror for each dataset, and no sizes.
  const { datasets: pictures } = JSON.parse(readFileSync(dataOrSkip(context, 'images/SOURCES.json'), 'utf8'));
  for (const [name, { mirrors, files = [], notCopied = [] }] of Object.entries(pictures)) {
    expect(filesOf([name]).map(({ url, hash }) => [url, hash])).toEqual([
      ...files.map(({ path, unpackedSha256 }) => [mirrors[0] + path.split('/')[1], `gunzipped:${unpackedSha256}`]),
      ...notCopied.map((file) => [mirrors[0] + file.name, `git:${file.gitBlob}`]),
    ]);
  }
  for (const { url, bytes, hash } of filesOf(Object.keys(catalogue()).filter((name) => !(name in pictures)))) {
    const record = published.get(url.replace('?format=original', ''));
    expect([`sha256:${record.sha256}`, `git:${record.gitBlob}`, `md5:${record.md5AsListed}`]).toContain(hash);
    expect([bytes, url.endsWith('original')]).toEqual([
      record.originalBytes ?? record.bytes ?? undefined,
      Boolean(record.originalBytes),
    ]);
  }
  expect(Object.keys(catalogue())).toEqual(
    expect.arrayContaining(Object.values(presets()).flatMap(({ data = [] }) => data)),
  );
});

test('the catalogue lists sizes, terms, citations and labellers', async () => {
  expect((await lab('catalogue')).stdout).toMatch(/icews-m +462 MB/);
  expect((await lab('catalogue Event2Mind')).stdout).toMatch(
    /terms.*labelled by +Crowd workers.*cite +Rashkin.*https:/s,
  );
  expect((await lab('catalogue icews99')).status).toBe(2);
});

test('dates that could be either way round are refused with the flag, which an experiment file then keeps', async () => {
  const data = [
    fileWith(
      'a.csv',
      Array.from(
        { length: 144 },
        (_, i) => `a${i % 5},r,b${i % 7},${1 + (i % 12)}/${1 + Math.floor(i / 12)}/2020\n`,
      ).join(''),
    ),
  ];
  expect(await lab('inspect', data)).toMatchObject({ status: 2, stderr: expect.stringContaining('--date-order dmy') });
  const [out, again] = [scratch(), scratch()];
  await lab(`run --date-order mdy --to 2020-06-30 ${QUICK} --data`, data, ['--out', out]);
  expect(JSON.parse(textOf(out, 'experiment.json')).data.options).toEqual({ dateOrder: 'mdy', to: '2020-06-30' });
  await lab('run --jobs 1', [join(out, 'experiment.json'), '--out', again]);
  expect(textOf(again, 'scores.csv')).toBe(textOf(out, 'scores.csv'));
});

test('every line of flags that a question offers is taken', async () => {
  const rows = Array.from({ length: 40 }, (_, i) => `a${i % 5},a${i % 7},${i},k${i % 2}\n`);
  const data = [fileWith('a.csv', `src,dst,ts,kind of tie\n${rows.join('')}`)];
  const { status, stderr } = await lab('inspect', data);
  const offers = stderr.match(/(?<=^ +)--.*/gm).map((line) => line.match(/[^\s"]+|"[^"]*"/g));
  const answers = offers.map((flags) => lab('inspect', [...data, ...flags.map((flag) => flag.replaceAll('"', ''))]));
  expect([status, ...(await Promise.all(answers)).map(({ stdout }) => stdout)]).toEqual([
    2,
    expect.stringMatching(/^From 40 events among 7 entities, with 2 relations, .* "a0" and the relation "k0"/),
    expect.stringMatching(/^From 40 events among 7 entities, with 1 relation, /),
  ]);
});

test('a run on names that were kept apart carries on, and runs again from its file, with its checksum', async () => {
  const rows = Array.from({ length: 99 }, (_, i) => `${['Chad', 'chad', 'Mali'][i % 3]},r,Peru,${i}\n`);
  const [data, out, again] = [[fileWith('a.csv', rows.join(''))], scratch(), scratch()];
  await lab(`run --strategies ft ${QUICK} --names exact --data`, data, ['--out', out]);
  // Version 0.1.0 kept such names apart, and recorded no option for it.
  const experiment = JSON.parse(textOf(out, 'experiment.json'));
  delete experiment.data.options;
  writeFileSync(join(out, 'experiment.json'), JSON.stringify(experiment));
  expect((await facts(lab('inspect --json', data))).checksum).not.toBe(experiment.data.checksum);
  expect((await lab(`run --strategies ft ${QUICK} --data`, data, ['--out', out])).status).toBe(0);
  await lab('run --jobs 1', [join(out, 'experiment.json'), '--out', again]);
  expect(textOf(again, 'scores.csv')).toBe(textOf(out, 'scores.csv'));
});

test('paraphrases and test sets can be inspected alone, but not trained on', async () => {
  const data = [fileWith('hard.txt', `${[...'abcdefghijkl'].join(' | ')}\n`)];
  expect(await facts(lab('inspect --json', data))).toMatchObject({ events: 0, tests: { similarity: 1 } });
  expect(await lab('run --data', data, ['--out', scratch()])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('read together with such events'),
  });
});

test("table2 rebuilds the benchmarks from raw years, and prints the paper's figures beside those of its own runs", async () => {
  const year = (number, options) => [...rawIcews({ year: number, rows: 900, actors: 30, ...options })].join('');
  const icews = [
    fileWith('events.2015.tab', year(2015, { quoted: true })),
    fileWith('events.2016.tab', year(2016)),
    fileWith('Events.2017.tab.zip', zipped({ 'Events.2017.tab': year(2017, { monthFirst: true }) })),
  ];
  const out = scratch();
  const { status, stdout } = await lab(`table2 ${QUICK} --icews`, icews, ['--out', out]);
  expect([status, existsSync(join(out, 'gdelt'))]).toEqual([0, false]);
  expect(stdout).toMatch(/ICEWS-M, .* from January 2015 to January 2016 .*\n13 tasks of 3\d\/\d+ training/);
  expect(stdout).toMatch(/ICEWS-2M, .* from January 2015 to February 2017 .*\n13 tasks of 7\d\/\d+ training/);
  expect(stdout).toContain("These settings are not the paper's: dim=8");

  const ours = (benchmark, strategy) => mrrOf(join(out, benchmark)).find((row) => row.strategy === strategy);
  const { current, average } = ours('icews-m', 'full');
  expect(stdout).toMatch(
    new RegExp(`full +0.565 +\\S+ +0.358 +${current.toFixed(3)} +0.462 +\\S+ +0.280 +${average.toFixed(3)}`),
  );
  const rows = rowsOf(out, 'table2.csv');
  expect(rows).toHaveLength(2 * 5 * 4);
  expect(rows[23]).toMatchObject({
    benchmark: 'icews-2m',
    strategy: 'ft',
    figure: 'Average MRR',
    paper: 0.256,
    ours: ours('icews-2m', 'ft').average,
  });
});
