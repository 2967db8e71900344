import { quoted } from '../../../../core/errors';
import { bareHeading, EDGE_ROLES } from '../../../../io/headings';
import { Question, SKIP_SUCH_ROWS, type ReadOptions } from '../../../../io/options';
import { rowsOf } from '../../../../io/rows';
import type { Row } from '../../../../io/sources';
import { NO_TIME } from '../../../../io/times';
import { ONLY_RELATION } from '../graph';
import type { EventFile } from './event-sources';
import type { EventTable } from './event-table';
import { isComment } from './header';

/** Returns a function that picks a row's subject, relation, object and time. */
function picker({ places, headings, publisher }: EventFile): (cells: string[]) => string[] {
  const bare = headings.map(bareHeading);
  const order = EDGE_ROLES.map((role) => places[role]);
  const missing = order.map((place) => publisher?.missing?.[1].test(bare[place]) && publisher.missing[0]);
  const parts = ['year', 'month', 'day'].map((name) => bare.indexOf(name));
  const isSpread = parts[0] >= 0 && parts[1] >= 0 && parts.includes(order[3]);
  return (cells) => {
    const event = order.map((place, role) => (cells[place] === missing[role] ? '' : (cells[place] ?? '')));
    if (places.relation < 0) event[1] = ONLY_RELATION;
    if (!isSpread || /\d{5}|\d\D+\d+\D+\d/.test(event[3])) return event;
    // The date is spread over columns for its year, its month and perhaps its day.
    const [year, month, day] = parts.map((place) => (cells[place] ?? '').replace(/\.0+$/, ''));
    const [mm, dd] = [month, day].map((text) => (NO_TIME.test(text) ? '##' : text.padStart(2, '0')));
    return event.with(3, NO_TIME.test(year) ? '' : `${year}-${mm}-${dd}`.replace(/(?<!#)-##$/, ''));
  };
}

export async function readEvents(layout: EventFile, table: EventTable, options: ReadOptions): Promise<void> {
  const { source, headings } = layout;
  const [file, pick, places] = [source.label, picker(layout), Object.values(layout.places)];
  // A stray separator shifts the cells after it. That is noticed anyway if the time is among them.
  const mayShift = Math.max(...places) !== layout.places.time;
  let [width, preamble] = [Math.max(headings.length, layout.width), layout.preamble];
  let remark: Row | undefined;
  const refuse = ({ cells, line }: Row): void => {
    const cause = `${file}, line ${line}, has too few columns for an event: ${quoted(cells.join(' | '))}.`;
    if (!options.skipBadRows) throw new Question(cause, [SKIP_SUCH_ROWS]);
    table.skips.add('too few cells', file, line);
  };

  for await (const rows of rowsOf(source, 3)) {
    for (const row of rows) {
      const { cells, line } = row;
      if (preamble-- > 0) continue;
      const event = pick(cells);
      if (event[3] === headings[places[3]] && cells[places[0]] === headings[places[0]])
        width = Math.max(width, cells.length);
      else if (/^[#%]/.test(cells[0]) && (isComment(cells) || !/\d/.test(event[3]))) continue;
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
