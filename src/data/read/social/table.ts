// Tables with a header: a user's own, ATOMIC, Event2Mind, GLUCOSE and Quora's pairs.
import { InputError, quoted } from '../../../core/errors';
import { checkLimit } from '../../../core/limits';
import { bareHeading, namesAllColumns } from '../columns';
import { stemOf } from '../layout';
import { rowsOf, type Row } from '../rows';
import { firstRows, jsonIn, type Format, type Reading } from './format';

/** ATOMIC and Event2Mind hold the same events, so they are one domain. */
export const ATOMIC = 'ATOMIC/Event2Mind';

const HEADINGS = {
  event: ['event', 'events', 'eventtext'],
  intents: ['intent', 'intents', 'xintent', 'intention', 'motive', 'motivation'],
  reactions: ['reaction', 'reactions', 'xreact', 'xemotion', 'emotion', 'feeling'],
  paraphrases: ['paraphrase', 'paraphrases'],
  domain: ['domain', 'domains'],
  role: ['role', 'roles', 'socialrole'],
};

function placeOf(cells: string[], names: string[]): number {
  const headings = cells.map(bareHeading);
  return names.map((name) => headings.indexOf(name)).find((place) => place >= 0) ?? -1;
}

/** A table whose header passes a test. `reader` is given the header, and gives the function that takes each row. */
function table(
  isHeader: (cells: string[]) => boolean,
  reader: (header: Row, reading: Reading) => (row: Row) => void,
): Format {
  return {
    fits: async (_, source) => (await firstRows(source, 2)).some(({ cells }) => isHeader(cells)),
    async read(reading) {
      let header: { cells: string[]; take: (row: Row) => void } | undefined;
      for await (const rows of rowsOf(reading.source, 2)) {
        for (const row of rows) {
          if (!header) header = isHeader(row.cells) ? { cells: row.cells, take: reader(row, reading) } : undefined;
          else if (row.cells.slice(header.cells.length).some(Boolean)) {
            throw new InputError(
              `${reading.source.label}, line ${row.line}, has more cells than the header. Put text that holds a separator in quotes.`,
            );
          } else if (row.cells.join() !== header.cells.join()) header.take(row);
        }
        checkLimit('events', reading.into.events, reading.source.label);
      }
    },
  };
}

/** A cell is one answer, or a JSON list of them. */
function answersIn(cell: string): string[] {
  const list = cell.startsWith('[') ? jsonIn(cell) : undefined;
  return Array.isArray(list) ? list.map(String) : [cell];
}

const hasAnswers = (cells: string[]): boolean => placeOf(cells, [...HEADINGS.intents, ...HEADINGS.reactions]) >= 0;

export const eventTable = table(
  (cells) =>
    !namesAllColumns(cells) &&
    (placeOf(cells, HEADINGS.event) >= 0
      ? hasAnswers(cells)
      : placeOf(cells, ['intent']) >= 0 && placeOf(cells, ['reaction']) >= 0),
  (header, { source, into }) => {
    const places = Object.values(HEADINGS).map((names) => placeOf(header.cells, names));
    if (places[0] < 0)
      throw new InputError(
        `${source.label}, line ${header.line}: the header names no event column. Give the column that name.`,
      );
    const usual = placeOf(header.cells, ['xintent']) >= 0 ? ATOMIC : stemOf(source);
    const unread = header.cells.filter((heading, place) => heading && !places.includes(place));
    if (unread.length > 0 && usual !== ATOMIC) {
      into.notices.push(
        `${source.label}: these columns were not read: ${unread.slice(0, 6).map(quoted).join(', ')}. The lab reads event, intent, reaction, paraphrase, domain and role.`,
      );
    }
    return ({ cells }) => {
      const [event, intent, reaction, paraphrase, domain, role] = places.map((place) => cells[place] ?? '');
      const [intents, reactions, paraphrases] = [intent, reaction, paraphrase].map(answersIn);
      into.add(domain || usual, { event, role, intents, reactions, paraphrases });
    };
  },
);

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

const QUORA = ['question1', 'question2', 'isduplicate'];

export const quoraTable = table(
  (cells) => QUORA.every((name) => placeOf(cells, [name]) >= 0),
  (header, { into }) => {
    const places = QUORA.map((name) => placeOf(header.cells, [name]));
    return ({ cells }) => {
      const [one, other, isDuplicate] = places.map((place) => cells[place]);
      if (one && other && isDuplicate === '1') into.pairs.push([one, other]);
      else into.skipped++;
    };
  },
);
