import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { report } from '../../../src/cli/commands/report';
import { ResultsFolder } from '../../../src/cli/results-folder';
import { catalogue } from '../../../src/experiment/catalogue';
import { amend, presetExperiment, withPlugins } from '../../../src/experiment/experiment';
import { expand } from '../../../src/experiment/runs';
import { methods } from '../../../src/methods';
import { emptyRecord } from '../../../src/results/record';
import { Bibliography } from '../../../src/results/report/bibliography';
import { scratch, textOf } from '../../support/command';
import { refusal } from '../../support/files';
import { toolsOrSkip } from '../../support/tools';

/** By strategy and seed, the score on the first task after the second. The rest of each matrix is the same. */
const KEPT = { ft: [0.2, 0.4, 0.3], other: [0.3, 0.7, 0.8] };
const ODD = 'a_b%&#$ {x \\end{table} |<i>~^ [y](z) é λ 中😀\u0007\n\uffff';

/** A folder of made-up runs of two tasks. They have no curves and no row for the untrained model, unless `whole`. */
async function results({
  data,
  names = ['A', 'B'],
  lacks = () => false,
  whole = false,
  version,
  plugins,
  validation,
  ...changes
}) {
  const experiment = {
    ...amend(withPlugins(presetExperiment('points'), plugins), { seeds: [0, 1, 2], ...changes }),
    data,
  };
  const folder = new ResultsFolder(scratch(), experiment, version && { version, simulated: 'x' });
  await folder.initialise();
  for (const spec of expand(experiment).filter((each) => !lacks(each))) {
    const matrix = [whole ? [0.5, 0.5] : [], [0.9, 0.5], [(KEPT[spec.strategy] ?? KEPT.other)[spec.seed], 0.8]];
    const cells = matrix.flatMap((row, afterTask) =>
      row.map((value, i) => ({ afterTask, onTask: i + 1, metric: 'accuracy', value })),
    );
    const curve = (whole ? cells : []).map(({ afterTask: position, onTask, value }) => {
      return { step: position, position, onTask, metric: 'sample_accuracy', value };
    });
    if (validation)
      cells.push(
        ...[1, 2].map((onTask) => ({ afterTask: 2, onTask, metric: 'valid_accuracy', value: validation(spec) })),
      );
    const outline = { taskNames: names, notices: [], backend: 'wasm-simd' };
    await folder.runs.saveFinished(spec.id, { ...emptyRecord(spec), status: 'finished', outline, cells, curve });
  }
  return folder.path;
}

async function reportOn(folders, flags = {}) {
  const out = scratch();
  await report(await Promise.all(folders.map(results)), { out, ...flags });
  return out;
}
const markdownOf = async (folders, flags) => textOf(await reportOn(folders, flags), 'report.md');
const headings = (markdown) => markdown.match(/(?<=^## )(?!Sources).*/gm);

function withOddMethod() {
  const citation = `O'Neil & Müller (2024), "50% {of \\it; all_#"; My notes, 2020 } @misc{; Our own idea`;
  const method = { name: 'my_er', title: `[${ODD}`, kind: 'memory', summary: '', citation, settings: {} };
  const plugins = [{ name: 'odd.mjs', source: '//', methods: [method], models: [] }];
  return {
    plugins,
    strategies: ['my_er', 'dewc'],
    seeds: [0],
    data: { name: ODD, checksum: 'c' },
    names: ['<b>&', '\u0000%'],
  };
}

beforeEach(() => vi.spyOn(console, 'error').mockImplementation(() => undefined));
afterEach(() => vi.restoreAllMocks());

test('the scores and paired differences are those worked on paper', async () => {
  const markdown = await markdownOf([{ strategies: ['ft', 'er'] }]);
  // The averages of ft are 0.5, 0.6 and 0.55: s = 0.05, and 4.303 s / √3 = 0.124. Its BWTs are −0.7, −0.5 and −0.6.
  expect(markdown).toContain('| Fine-tuning | 3 | 0.550 ± 0.124 | 0.800 ± 0.000 | −0.600 ± 0.248 | 0.600 ± 0.248 |');
  // The BWTs differ by 0.1, 0.3 and 0.5: s = 0.2, and 4.303 s / √3 = 0.497. The averages differ by half of that.
  expect(markdown).toContain('| 3 | +0.150 ± 0.248 | 0.000 ± 0.000 | +0.300 ± 0.497 | −0.300 ± 0.497 |');
  expect(markdown).toContain('The data is simulated.');
  expect(markdown).not.toMatch(/partial|Untrained|-curves-/i);
});

test('runs in two folders count once, and only the seeds that both rows have are paired', async () => {
  const markdown = await markdownOf(
    [
      { strategies: ['ft', 'ewc'], seeds: [0, 1], settings: { lambda: 1 } },
      { strategies: ['ft', 'ewc'], seeds: [1, 2], settings: { lambda: 3 }, lacks: ({ id }) => id === 'ewc_seed=1' },
    ],
    { against: 'ewc' },
  );
  expect(headings(markdown)).toHaveLength(1);
  expect(markdown).toContain('| Fine-tuning | 3 | 0.550 ± 0.124 |');
  expect(markdown).toContain('each row minus EWC (λ = 1)');
  // Seeds 0 and 1 give −0.05 and −0.15, and 12.706 × 0.05 = 0.635.
  expect(markdown).toContain('| Fine-tuning | 2 | −0.100 ± 0.635 |');
  expect(markdown).toContain('| EWC (λ = 3) | 0 | – | – | – | – |');
  expect(markdown).toContain('holds 3 of the 4 runs');
  expect(markdown).toContain('Partial: 6 of the 7 runs have finished.');
});

test('the baseline is the grid point with the best validation score, and is marked', async () => {
  const validation = ({ settings }) => (settings.lambda === 3 ? 0.9 : 0.5);
  const markdown = await markdownOf([{ strategies: ['ft', 'ewc'], settings: { lambda: [1, 3, 10] }, validation }], {
    against: 'ewc',
  });
  expect(markdown).toContain('each row minus EWC (λ = 3, best on validation)');
  expect(markdown.match(/^\| .*best on validation/gm)).toHaveLength(1);
});

test('unlike runs get sections of their own, which say how they differ', async () => {
  const one = { strategies: ['ft'], seeds: [0] };
  const markdown = await markdownOf([
    { ...one, settings: { scenario: ['domain', 'class'] } },
    { ...one, settings: { tasks: 2, width: [8, 16] } },
    { ...one, data: { name: 'Mine', checksum: 'aa' } },
    { ...one, data: { name: 'Mine', checksum: 'bb' } },
    { ...one, settings: { source: 'spiral' } },
    { ...one, settings: { source: 'spiral' }, version: '0.0.1' },
  ]);
  expect(headings(markdown)).toEqual([
    'Simulated islands (domain scenario, Tasks = 0)',
    'Simulated islands (class scenario, Tasks = 0)',
    'Simulated islands (domain scenario, Tasks = 2)',
    'Mine (domain scenario, checksum aa)',
    'Mine (domain scenario, checksum bb)',
    expect.stringMatching(/spiral.*version (?!0\.0\.1)/),
    expect.stringMatching(/spiral.*version 0\.0\.1/),
  ]);
  expect(markdown.match(/each row minus.*?\)/g)).toEqual([expect.stringMatching(/Fine-tuning \(.* = 8\)/)]);
});

test("a user's text stays text in Markdown, SVG and the names of files", async () => {
  const out = await reportOn([withOddMethod()]);
  expect(headings(textOf(out, 'report.md'))).toEqual([
    'a\\_b%\\&\\#\\$ \\{x \\\\end\\{table\\} \\|\\<i\\>\\~\\^ \\[y\\](z) é λ 中😀    (domain scenario)',
  ]);
  for (const name of readdirSync(join(out, 'figures'))) expect(name).toMatch(/^[a-z\d-]+\.(svg|pdf)$/);
  const svg = textOf(out, 'figures/1-accuracy-matrix-1-my-er.svg');
  expect(svg).toContain('1: &#60;b&#62;&#38;');
  expect(svg.replaceAll('\n', '')).not.toMatch(/<[bi]>|[\p{Cc}\uffff]/u);
});

test('the LaTeX and BibTeX compile, and the PDFs have their text', async (context) => {
  const install = 'apt-get install texlive-latex-recommended poppler-utils';
  toolsOrSkip(context, ['pdflatex', 'bibtex', 'pdftotext'], install);
  const mnist = { name: 'MNIST', checksum: 'm', paths: ['mnist'] };
  const folders = [
    { ...withOddMethod(), whole: true },
    { strategies: ['merge'], seeds: [0], data: mnist },
  ];
  const cwd = await reportOn(folders, { format: 'latex' });
  const call = (command, ...words) => {
    const { status, stdout } = spawnSync(command, words, { cwd, encoding: 'utf8' });
    expect(status, stdout).toBe(0);
    return stdout.replace(/\s+/g, ' ');
  };
  call('pdflatex', '-interaction=nonstopmode', '-draftmode', 'report');
  expect(call('bibtex', 'report')).not.toContain('Warning');
  call('pdflatex', '-interaction=nonstopmode', 'report');

  const text = call('pdftotext', 'report.pdf', '-');
  expect(text).toContain('a_b%&#$ {x \\end{table} |<i>~^ [y](z)');
  expect(text).toContain('[U+4E2D][U+1F600]');
  expect(text).toContain('LeCun, Bottou, Bengio, and Haffner. Gradient-Based Learning Applied to Document Recognition');
  expect(text).toContain('Marouf et al. Weighted Ensemble Models Are Strong Continual Learners, 2024.');
  expect(text).toContain('50% {of \\it; all_#, 2024.');
  expect(textOf(cwd, 'report.tex')).toContain(textOf(cwd, 'table.tex').split('\n\n').at(-1).trim());

  const matrix = call('pdftotext', '-layout', 'figures/1-accuracy-matrix-2-dewc.pdf', '-');
  expect(matrix).toContain('Decayed EWC (λ = 30, α = 0.9)');
  expect(matrix).toMatch(/Untrained 0.500 0.500 .*1: <b>& 0.900 0.500 .*2: % 0.300 0.800/);
});

test('an entry has only what its citation says', () => {
  const entriesOf = (citation) => {
    const bibliography = new Bibliography();
    bibliography.cite(citation);
    return bibliography.toBibtex().replace(/^%.*/, '').replace(/\s+/g, ' ').trim();
  };
  expect(entriesOf('A control of our own')).toBe('');
  expect(entriesOf('Doe, Jo (2020), "On X"')).toBe(
    '@misc{doe2020on, author = {{Doe, Jo}}, title = {{On X}}, year = {2020}, }',
  );
  expect(entriesOf('Doe (2020), unpublished')).toBe('@misc{doe, note = {Doe (2020), unpublished}, key = {doe}, }');
  expect(entriesOf('Doe (2020), "On X"; Doe (2020), "On Y"; Doe (2020), "On X"').match(/@misc{[^,]+/g)).toEqual([
    '@misc{doe2020on',
    '@misc{doe2020on-2',
  ]);

  const all = new Bibliography();
  for (const { citation } of methods.all) all.cite(citation);
  for (const citation of Object.values(catalogue()).flatMap(({ citations }) => citations))
    expect(all.citeCatalogued(citation)).toHaveLength(1);
  expect(all.toBibtex()).not.toContain('note =');
  expect(all.toBibtex().match(/History Repeats/g)).toHaveLength(1);
});

test("it can be repeated, but replaces no file of the user's and writes into no results", async () => {
  const [folder, out] = [await results({ strategies: ['ft'], seeds: [0] }), scratch()];
  const refused = (flags, paths = [folder]) => refusal(report(paths, { out, ...flags }));
  const pdf = () => readFileSync(join(out, 'figures/1-accuracy-matrix-1-ft.pdf'));
  await report([folder], { out });
  const first = pdf();
  await report([folder], { out });
  expect(pdf().equals(first)).toBe(true);

  writeFileSync(join(out, 'references.bib'), 'mine');
  expect(await refused({ format: 'latex' })).toContain('references.bib is not as the lab wrote it');
  expect([textOf(out, 'references.bib'), existsSync(join(out, 'report.tex'))]).toEqual(['mine', false]);

  symlinkSync(folder, join(out, 'link'), 'junction');
  for (const inside of [folder, join(folder, 'new'), join(out, 'link/new')])
    expect(await refused({ out: inside })).toContain('a folder of results');
  expect(await refused({ out: join(out, 'report.md') })).toContain('is a file');
  mkdirSync(join(out, 'table.tex'));
  expect(await refused({ format: 'latex' })).toContain('table.tex is a folder');
  expect(await refused({ format: 'html' })).toContain('Choose from markdown, latex');
  expect(await refused({ against: 'er' })).toContain('no finished run of "er" to compare against. Choose from ft');
  expect(await refused({}, [out])).toContain('has no experiment.json');
  expect(await refused({}, [join(out, 'none')])).toContain('no such folder');
  expect(await refused({}, [await results({ lacks: () => true })])).toContain('no finished run in');
});
