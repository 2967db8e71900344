// A report on some folders of results: its text, figures and references, as files.
import { InputError, quoted } from '../../core/errors';
import { count } from '../../core/text';
import { dataNotices } from '../outline';
import { isFinished } from '../record';
import { Bibliography } from './bibliography';
import type { Block } from './blocks';
import { comparisonsOf, type Comparison, type Folder } from './comparisons';
import { creditsOf } from './credits';
import { figuresOf } from './figures';
import { latexFiles } from './latex';
import { markdownFiles } from './markdown';
import { tablesOf } from './tables';

export const FORMATS = { markdown: markdownFiles, latex: latexFiles };

export interface ReportOptions {
  format: keyof typeof FORMATS;
  /** The strategy whose best row on validation is the baseline. Without it, each table's first strategy. */
  against?: string;
}

const DEFINITIONS =
  'Average is the mean score over all tasks after the last one, and current is the score on the last. BWT is the mean change in the score on an earlier task since it was learned, and forgetting is the mean fall from its best. One seed gives no interval, and – is a figure that was not measured.';
const KEPT_APART =
  'The sections differ in their data, tasks, scoring or version of the lab, so scores from different sections do not measure the same thing.';

const paragraph = (text: string): Block => ({ type: 'paragraph', text });

export function partialNotice({ path, records }: Folder): string[] {
  const finished = records.filter(isFinished).length;
  if (finished === records.length) return [];
  return [`These results are partial: ${path} holds ${finished} of the ${records.length} runs.`];
}

function section(comparison: Comparison, id: string, against?: string): Block[] {
  const { title, folders, rows, conflicts } = comparison;
  const records = rows.flatMap(({ series }) => series);
  const candidates = rows.filter(({ strategy }) => strategy.name === (against ?? rows[0].strategy.name));
  const baseline = candidates.find(({ isChosen }) => isChosen) ?? candidates.at(0);
  const notes = [
    `From ${folders.map(({ path }) => path).join(', ')}, made by Forgetting Lab ${folders[0].version}.`,
    !records[0].spec.data && 'The data is simulated.',
    ...dataNotices(records),
    conflicts > 0 && `The folders disagree on the scores of ${count(conflicts, 'run')}. The first folder's are used.`,
    !baseline && `There is no run of ${against} here, so there are no paired differences.`,
  ];
  return [
    { type: 'heading', text: title },
    paragraph(notes.filter(Boolean).join(' ')),
    ...tablesOf(comparison, id, baseline),
    ...figuresOf(comparison, id),
  ];
}

function check(comparisons: Comparison[], folders: Folder[], against?: string): void {
  if (comparisons.length === 0)
    throw new InputError(`There is no finished run in ${folders.map(({ path }) => path).join(' or ')} to report.`);
  const names = new Set(comparisons.flatMap(({ rows }) => rows.map(({ strategy }) => strategy.name)));
  if (against !== undefined && !names.has(against))
    throw new InputError(
      `There is no finished run of ${quoted(against)} to compare against. Choose from ${[...names].join(', ')}.`,
    );
}

/** The files by their paths, with the document first. */
export async function reportFiles(
  folders: Folder[],
  { format, against }: ReportOptions,
): Promise<Record<string, string | Uint8Array>> {
  const comparisons = comparisonsOf(folders);
  check(comparisons, folders, against);
  const bibliography = new Bibliography();
  const items = creditsOf(comparisons, bibliography);
  const blocks: Block[] = [
    ...[DEFINITIONS, ...(comparisons.length > 1 ? [KEPT_APART] : []), ...folders.flatMap(partialNotice)].map(paragraph),
    ...comparisons.flatMap((comparison, i) => section(comparison, String(i + 1), against)),
  ];
  if (items.length > 0) blocks.push({ type: 'heading', text: 'Sources' }, { type: 'list', items });

  const files: Record<string, string | Uint8Array> = FORMATS[format](blocks);
  files['references.bib'] = bibliography.toBibtex();
  const { pdfOf } = await import('./pdf');
  for (const { path, svg } of blocks.filter((block) => block.type === 'figure')) {
    files[`${path}.svg`] = svg;
    files[`${path}.pdf`] = await pdfOf(svg);
  }
  return files;
}
