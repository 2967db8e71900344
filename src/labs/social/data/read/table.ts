// Tables with a header: a user's own, ATOMIC, Event2Mind and GLUCOSE.
import { InputError, quoted } from '../../../../core/errors';
import { checkLimit } from '../../../../core/limits';
import { stemOf } from '../../../../io/file-names';
import { bareHeading, chosenPlace, namesAllColumns } from '../../../../io/headings';
import { Question, SKIP_SUCH_ROWS, type ReadOptions } from '../../../../io/options';
import { ROWS_SAMPLED, rowsOf } from '../../../../io/rows';
import type { Row } from '../../../../io/sources';
import { SOCIAL_ROLES } from '../dataset';
import { jsonIn, refusal, type Format, type ReadContext, type RowUser } from './format';

/** ATOMIC and Event2Mind hold the same events, so they are one domain. */
export const ATOMIC = 'ATOMIC/Event2Mind';

const HEADINGS = {
  event: ['event', 'events', 'eventtext'],
  intent: ['intent', 'intents', 'xintent', 'intention', 'motive', 'motivation'],
  reaction: ['reaction', 'reactions', 'xreact', 'xemotion', 'emotion', 'feeling'],
  paraphrase: ['paraphrase', 'paraphrases'],
  domain: ['domain', 'domains'],
  role: ['role', 'roles', 'socialrole'],
};

function placeOf(cells: string[], names: string[]): number {
  const headings = cells.map(bareHeading);
  return names.map((name) => headings.indexOf(name)).find((place) => place >= 0) ?? -1;
}

/** Takes a header and some rows below it, and returns the function that reads each row. */
type RowReader = (header: Row, context: ReadContext, below: Row[]) => (row: Row) => void;

/** A table whose header passes a test. With no test, it has no header. */
function table(isHeader: ((cells: string[]) => boolean) | undefined, reader: RowReader, keepsQuotes = false): Format {
  return {
    fits: async (file) => (await file.rows(2, keepsQuotes)).some(({ cells }) => isHeader?.(cells) ?? true),
    async read(context) {
      const { source, into, request } = context;
      let header: { cells: string[]; take: (row: Row) => void } | undefined;
      for await (const rows of rowsOf(source, 2, keepsQuotes)) {
        for (const [i, row] of rows.entries()) {
          const { cells, line } = row;
          const begin = (own: string[], first: number): NonNullable<typeof header> => ({
            cells: own,
            take: reader({ line, cells: own }, context, rows.slice(first, first + ROWS_SAMPLED)),
          });
          into.at(source.label, line);
          if (!isHeader) header ??= begin(Array<string>(cells.length).fill(''), i);
          // Joined files repeat their header, and JSON lengthens it when a new field comes.
          if (isHeader && (header ? header.cells.every((cell, place) => cell === cells[place]) : isHeader(cells)))
            header = header?.cells.length === cells.length ? header : begin(cells, i + 1);
          else if (!header) continue;
          else if (!cells.slice(header.cells.length).some(Boolean)) header.take(row);
          else if (request.options.skipBadRows) into.skip('more cells than the header');
          else
            throw new Question(
              `${source.label}, line ${line}, has more cells than the header. Put text that holds a separator in quotes.`,
              [SKIP_SUCH_ROWS],
            );
        }
        checkLimit('events', into.events, source.label);
      }
    },
  };
}

const QUOTED_TEXT = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g;

/** A cell is one answer, or a list of them as JSON, Python, R or PostgreSQL writes it. */
function answersIn(cell: string): string[] {
  const items = /^(?:\[|\{|c?\()(.*)[\]})]$/s.exec(cell)?.[1];
  if (items === undefined) return [cell];
  const list = jsonIn(cell);
  if (Array.isArray(list)) return list.map(String);
  if (!/^[, ]*$/.test(items.replace(QUOTED_TEXT, ''))) return [cell];
  return [...cell.matchAll(QUOTED_TEXT)].map(([, single, double]) => (single ?? double).replace(/\\(['"\\])/g, '$1'));
}

function isEventHeader(cells: string[]): boolean {
  const has = (names: string[]): boolean => placeOf(cells, names) >= 0;
  if (namesAllColumns(cells) && !(has(['event']) && has(['intent']))) return false;
  return has(HEADINGS.event) ? has([...HEADINGS.intent, ...HEADINGS.reaction]) : has(['intent']) && has(['reaction']);
}

/** A table of events. Columns that were not chosen are found by their usual headings. */
export function eventTable(chosen: NonNullable<ReadOptions['columns']>): Format {
  const choices = SOCIAL_ROLES.flatMap((role) => chosen[role] || []);
  const names = choices.filter((choice) => !/^\d+$/.test(choice));
  const isHeader = (cells: string[]): boolean =>
    names.length > 0 ? names.every((name) => chosenPlace(cells, name) >= 0) : isEventHeader(cells);
  const isHeadless = names.length === 0 && Boolean(chosen.event && (chosen.intent || chosen.reaction));

  return table(isHeadless ? undefined : isHeader, ({ cells: headings, line }, { source, into, request }, below) => {
    const places = SOCIAL_ROLES.map((role) =>
      chosen[role] === undefined ? placeOf(headings, HEADINGS[role]) : chosenPlace(headings, chosen[role]),
    );
    const roles = Object.fromEntries(SOCIAL_ROLES.map((role, i) => [role, places[i]]));
    request.onTable?.({ label: source.label, headings, rows: below, roles });
    const missing = places[0] < 0 ? 'event' : places[1] < 0 && places[2] < 0 && 'intent or reaction';
    if (missing) throw new InputError(`${source.label}, line ${line}: the header names no ${missing} column.`);

    if (isHeadless)
      into.notices.push(
        `${source.label}: columns were chosen by number, so line ${line} is read as an event, not as a header.`,
      );
    const usual = placeOf(headings, ['xintent']) >= 0 ? ATOMIC : stemOf(source);
    const unread = headings.filter((heading, place) => heading && !places.includes(place));
    if (unread.length > 0 && usual !== ATOMIC)
      into.notices.push(
        `${source.label}: these columns were not read: ${unread.slice(0, 6).map(quoted).join(', ')}. The lab reads ${SOCIAL_ROLES.join(', ')}.`,
      );
    return ({ cells }) => {
      const [event, intent, reaction, paraphrase, domain, role] = places.map((place) => cells[place] ?? '');
      const [intents, reactions, paraphrases] = [intent, reaction, paraphrase].map(answersIn);
      into.add(domain || usual, { event, role, intents, reactions, paraphrases });
    };
  });
}

/** GLUCOSE's dimension 2 is "A >Motivates> event", and its 7 is "event >Causes> X feel(s) Y". Worker ids are never read. */
export const glucoseTable = table(
  (cells) => cells.includes('selected_sentence') && cells.some((cell) => cell.endsWith('_specificNL')),
  (header, { into }) => {
    const places = ['selected_sentence', '2_specificNL', '7_specificNL'].map((name) => header.cells.indexOf(name));
    return ({ cells }) => {
      const [event, motive, feeling] = places.map((place) => cells[place] ?? '');
      const [intent, reaction] = [/^(.*)>Motivates>/.exec(motive), />Causes>.*?feel\(s\)(.*)/.exec(feeling)];
      into.add('GLUCOSE', { event, intents: intent?.slice(1), reactions: reaction?.slice(1) });
    };
  },
);

/** A corpus whose header has all of some bare headings. `use` is given each row's cells under them. */
export function headed(names: string[], use: RowUser, keepsQuotes?: boolean): Format {
  const reader: RowReader = (header, context) => {
    const places = names.map((name) => placeOf(header.cells, [name]));
    return (row) => {
      const cells = places.map((place) => row.cells[place] ?? '');
      use(cells, context, refusal(context.source, row));
    };
  };
  const isHeader = (cells: string[]): boolean => names.every((name) => placeOf(cells, [name]) >= 0);
  return table((cells) => isHeader(cells) && !namesAllColumns(cells), reader, keepsQuotes);
}
