// A class list, as Canvas and Moodle export their gradebooks, and which of its people a submission is.
import { InputError } from '../../core/errors';
import { allRowsOf } from '../../io/rows';
import { plainSource, type GivenFile } from '../../io/sources';
import { wordsOf } from '../classroom/own-seeds';
import type { Submission } from './submissions';

export interface Person {
  name: string;
  /** Canvas's own. */
  canvasId?: string;
  /** The institution's. */
  number?: string;
  /** A user name, or an email address. */
  login?: string;
  section?: string;
}

export async function readClassList(file: GivenFile): Promise<Person[]> {
  const [header, ...rows] = await allRowsOf(plainSource(file));
  const headings = header?.cells.map((cell) => cell.toLowerCase().replace(/[\s_-]/g, '')) ?? [];
  const isCanvas = headings.includes('section') && headings.includes('id');
  const people = rows.map(({ cells }): Person => {
    const cell = (...names: string[]): string | undefined =>
      names.map((name) => cells[headings.indexOf(name)]).find(Boolean);
    return {
      name: cell('student', 'name', 'fullname') ?? [cell('firstname'), cell('lastname', 'surname')].join(' ').trim(),
      canvasId: isCanvas ? cell('id') : undefined,
      number: cell('sisuserid', 'idnumber', ...(isCanvas ? [] : ['id'])),
      login: cell('sisloginid', 'emailaddress', 'email', 'username'),
      section: cell('section'),
    };
  });
  // Canvas has rows above the students, such as Points Possible, and those have no id.
  const found = people.filter(({ name, canvasId, number, login }) => name && (canvasId ?? number ?? login));
  if (found.length > 0) return found;
  throw new InputError(
    `${file.path} is not a class list. Export the gradebook of Canvas or Moodle as CSV, or give a table with the columns name, and email or id.`,
  );
}

/** The person, or else why there is none. Without a list, it is whoever the student says. */
export function personOf({ name, id }: Submission, list?: Person[]): Person | string {
  if (!list) return id.includes('@') ? { name, login: id } : { name, number: id || undefined };
  const hasId = ({ number, login }: Person): boolean =>
    [number, login, login?.split('@')[0]].some((own) => own?.toLowerCase() === id.toLowerCase());
  const words = wordsOf(name);
  const [byId, byName] = [list.filter(hasId), list.filter((person) => wordsOf(person.name).join() === words.join())];
  // An id may be mistyped, so it needs a name that is at least partly the same, and is nobody else's.
  const fits = (person: Person): boolean =>
    byName.length > 0 ? byName.includes(person) : wordsOf(person.name).some((word) => words.includes(word));
  const found = byId.length > 0 ? byId.filter(fits) : byName;
  if (found.length === 1) return found[0];
  if (found.length > 1) return 'several people in the class list fit its name and id';
  return byId.length > 0 ? `its id is that of ${byId[0].name}` : 'neither its name nor its id is in the class list';
}
