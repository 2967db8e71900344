// What is on show, as the part of the address after #. No server sees that part.
import { InputError, quoted } from '../../core/errors';
import { fromQuery, LINK_VERSION, toQuery, type Pairs } from './link';
import { NO_RULES, rulePairs, splitRules, type Rules } from './rules';

export const TABS = ['Lab', 'Lessons', 'Studies', 'Runs', 'Data'] as const;
export const PAGES = ['Start', ...TABS] as const;
export type Page = (typeof PAGES)[number];

export interface Place {
  page: Page;
  /** Within the page: a lesson and its step, or a dataset. */
  path: string[];
  pairs: Pairs;
  rules: Rules;
  /** The teacher's experiment, whose values the rules fix. A link to the Lab that has none is itself the teacher's. */
  given?: Pairs;
}

/** What the Lessons page can show in place of the whole unit. */
const LESSONS_VIEWS = ['one-class', 'write'] as const;
export type LessonsView = (typeof LESSONS_VIEWS)[number];

export function lessonsViewAt({ pairs }: Place): LessonsView | undefined {
  const view = new Map(pairs).get('view');
  if (view === undefined || LESSONS_VIEWS.includes(view as LessonsView)) return view as LessonsView | undefined;
  throw new InputError(`The lessons have no view ${quoted(view)}.`);
}

export const LONGEST_LINK = 20_000;

export function addressOf({
  page,
  path = [],
  pairs = [],
  rules = NO_RULES,
  given,
}: Partial<Place> & { page: Page }): string {
  const all: Pairs = [...rulePairs(rules), ...pairs, ...(given ? [['given', toQuery(given)] satisfies Pairs[0]] : [])];
  const query = all.length > 0 ? `?${toQuery([['v', String(LINK_VERSION)], ...all])}` : '';
  return `#/${[page.toLowerCase(), ...path].join('/')}${query}`;
}

export function placeAt(address: string): Place {
  if (address.length > LONGEST_LINK)
    throw new InputError(`It is over the limit of ${LONGEST_LINK.toLocaleString('en')} characters.`);
  const [route, ...query] = address.replace(/^#\/?/, '').split('?');
  const [name = address ? 'lab' : 'start', ...path] = route.split('/').filter(Boolean);
  const page = PAGES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!page) throw new InputError(`There is no page ${quoted(name)}.`);
  const { rules, pairs } = splitRules(fromQuery(query.join('?')));
  const given = new Map(pairs).get('given');
  return {
    ...{ page, path, rules },
    pairs: pairs.filter(([key]) => key !== 'given'),
    given: given === undefined ? undefined : fromQuery(given),
  };
}
