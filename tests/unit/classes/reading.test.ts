import { gzipSync, zipSync } from 'fflate';
import jpeg from 'jpeg-js';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { checksum } from '../../../src/core/checksum';
import { matches } from '../../../src/datasets/fetch';
import { unpackPicture } from '../../../src/labs/classification/data/pictures';
import { decodePicture } from '../../../src/labs/classification/data/read/decode-picture';
import { readDataset } from '../../../src/labs/readers';
import saved from '../../fixtures/pictures.json';
import { expectClose } from '../../support/close';
import { given, question } from '../../support/files';

const read = (files, options = {}) => readDataset(given(files), { options });

function pixelsOf({ inputs }, index) {
  const { width, height, channels } = inputs.shape;
  const values = new Float32Array(width * height * channels);
  unpackPicture(inputs, index, values);
  return values.map((value) => Math.round(255 * value));
}

describe('IDX', () => {
  const idx = (sizes, values) =>
    Uint8Array.from([0, 0, 8, sizes.length, ...sizes.flatMap((size) => [0, 0, 0, size]), ...values]);
  const pictures = (count) =>
    idx(
      [count, 2, 3],
      Array.from({ length: 6 * count }, (_, i) => (i % 3) * i),
    );
  const FILES = {
    'set/train-images-idx3-ubyte': pictures(4),
    'set/train-labels-idx1-ubyte': idx([4], [7, 3, 3, 7]),
    'set/t10k-images-idx3-ubyte': pictures(2),
    'set/t10k-labels-idx1-ubyte': idx([2], [3, 7]),
  };

  test('pictures, labels and the test part are as written, whether packed, doubled or renamed', async () => {
    const dataset = await read(FILES);
    expect(dataset).toMatchObject({ name: 'set', classes: ['3', '7'], inputs: { shape: { width: 3, height: 2 } } });
    expect([[...dataset.labels], [...dataset.isTest], [...pixelsOf(dataset, 1)]]).toEqual([
      [1, 0, 0, 1, 0, 1],
      [0, 0, 0, 0, 1, 1],
      [0, 7, 16, 0, 10, 22],
    ]);
    const packed = Object.fromEntries(Object.entries(FILES).map(([path, bytes]) => [`${path}.gz`, gzipSync(bytes)]));
    const [a, b, c, d] = Object.values(FILES);
    for (const files of [
      packed,
      { ...packed, ...FILES },
      { 'set.zip': zipSync(packed) },
      { 'test-y': d, 'test-x': c, y: b, x: a },
    ])
      expect((await read(files)).checksum).toBe(dataset.checksum);
  });

  test.each([
    [
      { 'set/train-images-idx3-ubyte': pictures(4).slice(0, -1) },
      /train-images-idx3-ubyte is cut short: .* 4 pictures in 24 bytes, and it has 23/,
    ],
    [{ 'set/train-images-idx3-ubyte': pictures(4).slice(0, 9) }, /cut short within its header/],
    [
      { 'set/train-images-idx3-ubyte': gzipSync(pictures(4)).slice(0, -12) },
      /train-images-idx3-ubyte could not be read/,
    ],
    [{ 'set/train-images-idx3-ubyte': '<!doctype html>' }, /is not an IDX file/],
    [{ 'set/train-images-idx3-ubyte': pictures(5) }, /has 5 pictures, but .* has 4 labels/],
    [{ 'set/t10k-labels-idx1-ubyte': idx([2], [3, 3]) }, /the class "7" has no test example/],
    [{ 'set/more-images-idx3-ubyte': pictures(4) }, /not clear which/],
  ])('a fault is named: %#', (changes, message) => expect(read({ ...FILES, ...changes })).rejects.toThrow(message));

  test('pictures with no labels are refused', () =>
    expect(read({ x: pictures(4) })).rejects.toThrow('has no file of labels'));

  test("the catalogue knows a file by what it unpacks to, and refuses what doesn't unpack", async () => {
    const pinned = { hash: `gunzipped:${checksum(pictures(4))}` };
    const given = [
      gzipSync(pictures(4), { level: 0 }),
      gzipSync(pictures(4), { level: 9 }),
      gzipSync(pictures(3)),
      'Not Found',
    ];
    expect(await Promise.all(given.map((bytes) => matches(pinned, new Blob([bytes]))))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });
});

describe('pictures', () => {
  test.each(saved)("a $name has Pillow's pixels", async ({ bytes, pixels }) =>
    expectClose(await decodePicture(Buffer.from(bytes, 'base64'), 2), pixels, 0.015),
  );

  /** Its left half has the colour, and its right half is clear. */
  function picture(colour, format = 'png') {
    const pixels = Array.from({ length: 56 * 40 }, (_, i) => (i % 56 < 28 ? [...colour, 255] : [0, 0, 0, 0]));
    const image = { width: 56, height: 40, data: Buffer.from(pixels.flat()) };
    return format === 'png' ? PNG.sync.write(image) : jpeg.encode(image, 95).data;
  }
  const [a, b, c, d] = [0, 32, 128, 160].map((grey) => picture([grey, grey, grey]));
  const FILES = { 'pets/cat/1.png': a, 'pets/cat/2.PNG': b, 'pets/dog 10/1.png': c, 'pets/dog 10/2.png': d };

  test('a folder and its zip give the same grey pictures, over white, with copies and strays left out', async () => {
    const dataset = await read(FILES);
    expect(dataset).toMatchObject({
      name: 'pets',
      classes: ['cat', 'dog 10'],
      inputs: { shape: { width: 28, channels: 1 } },
    });
    expect([0, 1].map((i) => [...pixelsOf(dataset, i).subarray(13, 15)]).sort()).toEqual([
      [0, 255],
      [32, 255],
    ]);
    const zip = zipSync({
      ...FILES,
      'pets/cat/1 copy.png': a,
      '__MACOSX/pets/cat/._1.png': b,
      'pets/cat/Thumbs.db': c,
    });
    expect(await read({ 'pets.zip': zip })).toMatchObject({ checksum: dataset.checksum, duplicates: 1 });
  });

  test('drawings on white paper are turned to light ink on black', async () => {
    const drawing = (ink) =>
      PNG.sync.write({ width: 28, height: 28, data: Buffer.alloc(4 * 784, 255).fill(ink, 400, 403) });
    const dataset = await read(
      Object.fromEntries(['a/1', 'a/2', 'b/1', 'b/2'].map((name, i) => [`p/${name}.png`, drawing(i)])),
    );
    expect([...pixelsOf(dataset, 0).subarray(99, 101)]).toEqual([0, expect.toBeOneOf([254, 255])]);
  });

  test('colour is kept, JPEG is read, and a folder called test holds the test examples', async () => {
    const red = picture([200, 0, 0], 'jpeg');
    const dataset = await read({
      'p/train/cat/1.png': a,
      'p/train/dog/1.png': b,
      'p/test/cat/1.png': c,
      'p/test/dog/1.jpg': red,
    });
    const last = [...dataset.labels.keys()].find((i) => dataset.labels[i] === 1 && dataset.isTest[i]);
    expectClose(pixelsOf(dataset, last).subarray(0, 3), [200, 0, 0], 0.02);
    expect([dataset.classes, dataset.isTest.filter(Boolean).length]).toEqual([['cat', 'dog'], 2]);
  });

  test.each([
    [{ ...FILES, 'pets/cat/3.png': a.subarray(0, 60) }, /pets\/cat\/3.png does not decode/],
    [{ ...FILES, 'pets/cat/3.jpg': picture([9, 9, 9], 'jpeg').subarray(0, -40) }, /3.jpg does not decode/],
    [{ ...FILES, 'pets/cat/3.heic': 'ftypheic' }, /3.heic does not decode as a PNG or JPEG/],
    [{ ...FILES, 'pets/owl/1.png': a }, /the class "owl" has only one distinct example/],
    [{ ...FILES, 'pets/3.png': a }, /a folder for each class.* pets\/3.png/],
    [{ 'p/x/1/a.png': a, 'p/x/2/a.png': b, 'p/y/1/a.png': c }, /which folder names the class in p\/x\/1, p\/y\/1/],
    [{ '1.png': a, '2.png': b }, /a folder for each class/],
  ])('a fault is named: %#', (files, message) => expect(read(files)).rejects.toThrow(message));

  test('one that does not decode can be skipped, and is counted', async () => {
    expect(await read({ ...FILES, 'pets/cat/3.png': 'no' }, { skipBadRows: true })).toMatchObject({
      skipped: 1,
      checksum: (await read(FILES)).checksum,
    });
  });
});

describe('tables', () => {
  const CLEAN = 'length,mass,label\n1.5,1200,b\n2.25,-3,b\n0.5,40,a\n7,0.125,a\n';

  test('numbers and labels are as written', async () => {
    const { inputs, classes, labels } = await read({ 't.csv': CLEAN });
    const rows = [...labels].map((label, i) => [...inputs.values.subarray(2 * i, 2 * i + 2), classes[label]].join());
    expect(rows.sort()).toEqual(CLEAN.trim().split('\n').slice(1).sort());
  });

  test.each([
    ['a decimal comma', 'length;mass;label\n1,5;1.200;b\n2,25;-3;b\n0,5;40;a\n7;0,125;a\n'],
    ['marked thousands and a true minus', 'length,mass,label\n1.5,"1,200",b\n2.25,−3,b\n.5,4e1,a\n7,12.5%,a\n'],
    [
      "pandas' index, another order and a repeat",
      ',Label,length,mass\n0,a,7,0.125\n1,a,0.5,40\n2,b,2.25,-3\n3,b,1.5,1200\n4,b,1.5,1200\n',
    ],
    [
      'an id, notes and a title',
      'My fish\n\nID,length,mass,note,class\n1,1.5,1200,big,b\n2,2.25,-3,,b\n3,0.5,40,odd,a\n4,7,0.125,,a\n',
    ],
    [
      'a byte-order mark, tabs and joined files',
      `\ufeff${CLEAN}${CLEAN}`.replaceAll(',', '\t').replaceAll('\n', '\r\n'),
    ],
    [
      'the label as a number too',
      CLEAN.replace('label', 'label,class_id').replaceAll(/,[ab]/g, (label) => `${label},${Number(label === ',b')}`),
    ],
    ['its columns in another order', 'label,mass,length\nb,1200,1.5\nb,-3,2.25\na,40,0.5\na,0.125,７\n'],
    [
      'JSON',
      JSON.stringify(
        [
          [1.5, 1200, 'b'],
          [2.25, -3, 'b'],
          [0.5, 40, 'a'],
          [7, 0.125, 'a'],
        ].map(([length, mass, label]) => ({ length, mass, label })),
      ),
    ],
  ])('with %s it is the same dataset', async (_, text) => {
    expect((await read({ 't.csv': text })).checksum).toBe((await read({ 't.csv': CLEAN })).checksum);
  });

  test.each([
    [`${CLEAN}3,,a`, /t.csv, line 6, has no value under "mass"/],
    [`${CLEAN}NA,2,a`, /line 6, has no value under "length"/],
    [`${CLEAN}3,2`, /line 6, has no value under "label"/],
    [`${CLEAN}3,2 kg,a`, /line 6, has "2 kg" under "mass", which is not a number/],
    [`${CLEAN}3,1e99,a`, /line 6, has "1e99"/],
    [`${CLEAN}3,2,a,9`, /line 6, has more cells than the header/],
    [`${CLEAN}3,2,c`, /the class "c" has only one distinct example/],
    [CLEAN.replaceAll(',b', ',a'), /must be two classes at least/],
    ['x;label\n1,200;a\n1,300;a\n5;b\n6;b', /the comma of "1,200" may be a decimal one or may mark thousands/],
  ])('a fault is named: %#', (text, message) => expect(read({ 't.csv': text })).rejects.toThrow(message));

  test('bad rows can be skipped, and are counted', async () => {
    const { skips, checksum: sum } = await read({ 't.csv': `${CLEAN}3,,a` }, { skipBadRows: true });
    expect([skips, sum]).toEqual([
      [{ reason: 'a missing cell', count: 1, places: [{ file: 't.csv', line: 6 }] }],
      (await read({ 't.csv': CLEAN })).checksum,
    ]);
  });

  test('labels are in their natural order, and spellings of one are joined', async () => {
    const labels = ['10', '10.0', '2', '2', '-1', '-1', 'Café', 'cafe\u0301', 'cafe\u0301'];
    expect(
      (await read({ 't.csv': `x,label\n${labels.map((label, i) => `${i}.5,${label}`).join('\n')}` })).classes,
    ).toEqual(['-1', '2', '10', 'café']);
  });

  test('texts, a task column and a file of tests', async () => {
    const dataset = await read({
      'd/train.csv': 'text,label,task\n"good, yes",up,10\nbad,down,10\nfine,up,9\nawful,down,9',
      'd/test.csv': 'task,label,text\n9,up,nice\n10,down,poor',
    });
    expect(dataset.tasks.names).toEqual(['Task 9', 'Task 10']);
    expect(dataset.inputs.texts.map((text, i) => [text, dataset.isTest[i]].join())).toEqual([
      'awful,0',
      'fine,0',
      'nice,1',
      'bad,0',
      'poor,1',
      'good, yes,0',
    ]);
  });

  test('tasks with no numbers in their names are met as the table has them', async () => {
    const rows = ['spring', 'summer', 'autumn'].flatMap((task, i) =>
      [0, 1, 2, 3].map((j) => `${i}.${j},${j % 2},${task}`),
    );
    expect((await read({ 't.csv': `x,label,task\n${rows.join('\n')}` })).tasks.names).toEqual([
      'spring',
      'summer',
      'autumn',
    ]);
  });

  test('no column that names or counts the rows is an input', async () => {
    const rows = Array.from({ length: 24 }, (_, i) => `${7 * i},${100 + i},${(i * 5) % 24},${i >> 3}`);
    expect((await read({ 't.csv': `sample_id,n,acid,label\n${rows.join('\n')}` })).inputs.columns).toEqual(['acid']);
  });

  test('a validation file is tested on if there is no test file, and else trained on', async () => {
    const files = { 'd/train.csv': CLEAN, 'd/val.csv': 'length,mass,label\n9,9,a\n8,8,b' };
    const tested = async (all) => (await read(all)).isTest.filter(Boolean).length;
    expect([
      await tested(files),
      await tested({ ...files, 'd/test.csv': 'length,mass,label\n1,1,a\n2,2,b\n3,3,b' }),
    ]).toEqual([2, 3]);
  });

  test('whole numbers beside a year and a class may be a graph, so it asks', async () => {
    const rows = Array.from(
      { length: 30 },
      (_, i) => `${2000 + (i % 9)},${150 + ((7 * i) % 31)},${50 + ((11 * i) % 23)},${'ab'[i % 2]}`,
    );
    const files = { 't.csv': `year,height,weight,class\n${rows.join('\n')}` };
    const { choices } = await question(read(files));
    expect((await read(files, choices[0].options)).inputs.columns).toEqual(['height', 'weight', 'year']);
    expect((await read(files, choices[1].options)).kind).toBe('temporal-graph');
  });

  test('another column can be the label, by its heading or, with no header, its number', async () => {
    const { checksum: sum } = await read({ 't.csv': CLEAN });
    expect(
      (await read({ 't.csv': CLEAN.replace('label', 'Species') }, { columns: { label: 'species' } })).checksum,
    ).toBe(sum);
    expect((await read({ 't.data': CLEAN.replace(/.*\n/, '') }, { columns: { label: '3' } })).checksum).toBe(sum);
  });

  const edges = Array.from({ length: 40 }, (_, i) => `${i % 13},${i % 3},${(5 * i) % 13},${24 * (i >> 2)}`).join('\n');
  test.each([
    [{ 'g.csv': `head,relation,tail,time,label\n${edges.replaceAll(/$/gm, ',1')}` }, 'temporal-graph'],
    [
      { 'g/train.txt': edges.replaceAll(',', '\t'), 'g/nodes.csv': CLEAN, 'g/plots/a.png': '', 'g/figures/b.png': '' },
      'temporal-graph',
    ],
    [{ 's.csv': 'event,intent,score,label\nhe ran,to flee,1,a\nshe sat,to rest,2,b' }, 'social-events'],
    [{ 'g.txt': `${edges}\n3,class,4,240`.replace(/^(\d+),(\d),/gm, '$1,r$2,') }, 'temporal-graph'],
    [{ 't.csv': CLEAN.replace('length', 'year') }, 'classification'],
  ])('a label column does not take a table from its own lab: %#', async (files, kind) =>
    expect((await read(files)).kind).toBe(kind),
  );
});
