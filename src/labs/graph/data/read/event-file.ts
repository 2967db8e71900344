import { commonest } from '../../../../core/arrays';
import { quoted } from '../../../../core/errors';
import { bareHeading } from '../../../../io/headings';
import { AmbiguityError, type ReadOptions } from '../../../../io/options';
import { ROWS_SAMPLED, rowsOf } from '../../../../io/rows';
import type { Row, Source } from '../../../../io/sources';
import { NO_TIME } from '../../../../io/times';
import type { Columns } from './columns';
import type { EventTable } from './event-table';
import { wordForMissing } from './publishers';

/** Returns a function that picks a row's subject, relation, object and time. */
function picker({ places, dateParts, headings = [] }: Columns): (cells: string[]) => string[] {
  const bare = headings.map(bareHeading);
  const missing = places.map((place) => wordForMissing(bare, bare[place] ?? ''));
  return (cells) => {
    const event = places.map((place, role) => (cells[place] === missing[role] ? '' : (cells[place] ?? '')));
    if (!dateParts || NO_TIME.test(event[3])) return event;
    const [year, month, day] = [0, 1, 2].map((part) => {
      const text = cells[dateParts[part]] ?? '';
      return NO_TIME.test(text) ? '##' : text.replace(/\.0+$/, '').padStart(2, '0');
    });
    return event.with(3, `${year}-${month}-${day}`);
  };
}

export async function readEvents(
  source: Source,
  columns: Columns,
  table: EventTable,
  options: ReadOptions,
): Promise<void> {
  const [file, pick] = [source.label, picker(columns)];
  const { places, headings } = columns;
  // A stray separator shifts the cells after it. That is noticed anyway if the time is among them.
  const mayShift = places.some((place) => place > places[3]);
  let width: number | undefined;
  let remark: Row | undefined;
  const refuse = ({ cells, line }: Row): void => {
    const cause = `${file}, line ${line}, has too few columns for an event: ${quoted(cells.join(' | '))}.`;
    if (!options.skipBadRows) throw new AmbiguityError(cause, 'skipBadRows');
    table.skips.add('too few cells', file, line);
  };

  for await (const batch of rowsOf(source, 4)) {
    const rows = width === undefined ? batch.slice(columns.preamble) : batch;
    width ??= headings?.length ?? commonest(rows.slice(0, ROWS_SAMPLED).map(({ cells }) => cells.length))[0] ?? 0;
    for (const row of rows) {
      const { cells, line } = row;
      const event = pick(cells);
      if (headings && places.every((place) => cells[place] === headings[place])) width = Math.max(width, cells.length);
      else if (cells[0].startsWith('#') && !/\d/.test(event[3])) continue;
      else if (cells.length < 3 && /\p{L}{3}/u.test(cells[0]) && !/\t|[,;|].*[,;|].*[,;|]/.test(cells[0])) {
        // Words on their own are a footnote, if no event follows them.
        remark ??= row;
        table.skips.add('too few cells', file, line);
      } else if (cells.length < 3) refuse(row);
      else if (remark && !options.skipBadRows) refuse(remark);
      else if (mayShift && cells.length > width && cells.slice(width).some(Boolean))
        table.skips.add('more cells than the other rows', file, line);
      else table.add(event, file, line);
    }
    table.checkLimits(file);
  }
}
