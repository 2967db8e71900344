// Tables with a label column, and either numbers or a text.
import { flatten } from '../../../../clustering/vectors';
import { checksum } from '../../../../core/checksum';
import { InputError, isInputError, quoted } from '../../../../core/errors';
import { checkLimit } from '../../../../core/limits';
import { Skips } from '../../../../datasets/skips';
import { isNamed, listed, SPLIT, stemOf, TABLE } from '../../../../io/file-names';
import { Question, SKIP_SUCH_ROWS, type ReadRequest } from '../../../../io/options';
import { ROWS_SAMPLED, rowsOf, sampleOf } from '../../../../io/rows';
import { fileNameOf, wasGivenByItself, withSizeLimit, type Row, type Source } from '../../../../io/sources';
import { ROLES, type Labelled } from '../dataset';
import { assemble, type Example } from './assemble';
import { columnsIn, type Columns } from './columns';
import { partNamed, type Found } from './found';
import { MISSING, notationOf, numberIn, type Notation } from './numbers';

const PROSE = /^(readme|licen[cs]e)/i;

interface Table extends Columns {
  source: Source;
  sample: Row[];
}

type TableExample = Example<string | Float32Array>;

const nameOf = ({ headings }: Columns, place: number): string => headings[place] || `Column ${place + 1}`;

async function tableIn(source: Source, { options: { columns = {} } }: ReadRequest): Promise<Table | undefined> {
  const top = await sampleOf(source, 2).catch((error: unknown) => {
    if (isInputError(error) && !columns.label) return [];
    throw error;
  });
  const found = columnsIn(top, columns, source.label);
  return found && { ...found, source, sample: top.slice(found.headRows) };
}

/** Returns the example, or else what is wrong with the row: in short, and in full. */
function exampleIn(table: Table, cells: string[], notation: Notation): Omit<TableExample, 'part'> | [string, string] {
  const { headings, roles, numbers } = table;
  if (cells.slice(headings.length).some(Boolean))
    return ['more cells than the header', 'has more cells than the header. Put text that holds a separator in quotes'];
  const isMissing = (place: number): boolean =>
    (numbers.includes(place) ? MISSING : /^(|NA|NaN|#N\/A|NULL)$/).test(cells[place] ?? '');
  const values = Float32Array.from(numbers, (place) => numberIn(cells[place] ?? '', notation));
  const faulty =
    Object.values(roles).find((place) => place >= 0 && isMissing(place)) ??
    numbers.find((_, i) => !Number.isFinite(values[i]));
  if (faulty !== undefined) {
    const column = quoted(nameOf(table, faulty));
    return isMissing(faulty)
      ? ['a missing cell', `has no value under ${column}. Fill it in, or remove the row`]
      : [
          'a cell that is no number',
          `has ${quoted(cells[faulty])} under ${column}, which is not a number like the others`,
        ];
  }
  const text = cells[roles.text]?.normalize().replace(/\s+/g, ' ');
  return {
    input: text ?? values,
    key: text ?? checksum(new Uint8Array(values.buffer)),
    label: cells[roles.label],
    task: cells[roles.task],
  };
}

function checkAlike(table: Table, first: Table): void {
  const described = (own: Table): string =>
    String([ROLES.map((role) => own.roles[role] >= 0), own.numbers.map((place) => nameOf(own, place))]);
  if (described(table) !== described(first))
    throw new InputError(
      `${table.source.label} and ${first.source.label} have different columns. Give them one at a time.`,
    );
}

export async function tablesFrom(
  sources: Source[],
  request: ReadRequest,
  learned?: Labelled,
): Promise<Found | undefined> {
  const { options, onTable, onProgress } = request;
  const candidates = sources.filter(
    (source) => !isNamed(source, PROSE) && (source.sheet ?? (wasGivenByItself(source) || isNamed(source, TABLE))),
  );
  const found: Table[] = [];
  for (const source of candidates) found.push(...[await tableIn(source, request)].flatMap((table) => table ?? []));
  // A graph's folder may have a table of labels among its files. A workbook may have a sheet of notes.
  const unread = candidates.filter((source) => !source.sheet && !found.some((table) => table.source === source));
  const isGraph = unread.length >= found.length || unread.some((source) => isNamed(source, SPLIT));
  if (found.length === 0 && options.columns?.label)
    throw new InputError(`No table has a column ${quoted(options.columns.label)} for the label.`);
  if (found.length === 0 || (isGraph && !options.columns?.label)) return undefined;

  const [first] = found;
  const { source, headings, roles, numbers } = first;
  onTable?.({ label: source.label, headings, rows: first.sample.slice(0, ROWS_SAMPLED), roles });
  if (roles.text < 0 && numbers.length === 0)
    throw new InputError(`${source.label} has no column of numbers besides its label, and none that is called text.`);

  const [skips, examples] = [new Skips(), [] as TableExample[]];
  const limited = withSizeLimit(
    found.map((table) => table.source),
    onProgress,
  );
  for (const [i, table] of found.entries()) {
    checkAlike(table, first);
    const { label, path, sheet } = table.source;
    const spread = (await sampleOf(table.source, 2, 'whole')).slice(table.headRows);
    const notation = notationOf(
      spread.flatMap(({ cells }) => table.numbers.map((place) => cells[place] ?? '')),
      label,
    );
    const part = partNamed(sheet?.name ?? fileNameOf(path));
    let seen = 0;
    for await (const rows of rowsOf(limited[i], 2)) {
      for (const { line, cells } of rows) {
        // Joined files repeat their header.
        if (seen++ < table.headRows || table.headings.every((heading, place) => heading === cells[place])) continue;
        const example = exampleIn(table, cells, notation);
        if (!Array.isArray(example)) examples.push({ ...example, part });
        else if (options.skipBadRows) skips.add(example[0], label, line);
        else throw new Question(`${label}, line ${line}, ${example[1]}.`, [SKIP_SUCH_ROWS]);
      }
      checkLimit('events', examples.length, label);
    }
  }

  const { inputs, notices, ...labelled } = assemble(
    examples,
    listed(found.map((table) => table.source.label)),
    Boolean(learned),
  );
  const left = [...headings.keys()].filter(
    (place) => ![...numbers, ...Object.values(roles)].includes(place) && first.sample.some(({ cells }) => cells[place]),
  );
  if (left.length > 0) {
    const reason = roles.text < 0 ? 'hold no numbers, or could give the label away' : 'are beside a text';
    notices.push(
      `These columns ${reason}, and were not read: ${listed(left.map((place) => quoted(nameOf(first, place))))}.`,
    );
  }
  if (first.headRows === 0)
    notices.push('Columns were chosen by number, so the first line is read as an example, not as a header.');
  return {
    ...labelled,
    inputs:
      roles.text >= 0
        ? { form: 'texts', texts: inputs as string[] }
        : {
            form: 'numbers',
            columns: numbers.map((place) => nameOf(first, place)),
            values: flatten(inputs as Float32Array[]),
          },
    ...{
      name: stemOf(source),
      used: found.map((table) => table.source),
      notices,
      skipped: skips.total,
      skips: skips.list,
    },
  };
}
