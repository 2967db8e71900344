import { commonest, ensure } from '../../../core/arrays';
import { checksum } from '../../../core/checksum';
import { Skips } from '../../../datasets/skips';
import { SIDES, textsOf, type Domain, type Side, type SocialDataset, type TestSets } from './dataset';

/** What one row of a file says of an event. */
export interface Statement extends Partial<Record<Side, string[]>> {
  event: string;
  role?: string;
}

interface DomainRows {
  templates?: Domain['templates'];
  /** By the event's key; the sets hold keys too. */
  events: Map<string, Record<Side, Set<string>>>;
}

const NO_ANSWER = /^(none|nan|n\/a|#n\/a|na|null|-*)\.?$/i;

export const tidy = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();
const byJson = <T>(items: T[]): T[] =>
  items
    .map((item) => JSON.stringify(item))
    .sort()
    .map((json) => JSON.parse(json) as T);

/** The role stands in for PersonX, or else goes in front, unless the event names it already. */
function withRole(event: string, role: string): string {
  if (!role || ` ${event} `.toLowerCase().includes(` ${role} `.toLowerCase())) return event;
  return event.includes('PersonX') ? event.replace('PersonX', () => role) : `${role} ${event}`;
}

type Hashed = Pick<SocialDataset, 'domains' | 'flagged' | 'pairs' | 'tests'>;

export function checksumOf({ domains, flagged, pairs, tests }: Hashed): string {
  return checksum(JSON.stringify({ domains, flagged, pairs, tests }));
}

function nameAfter(domains: Domain[]): string {
  const names = domains.slice(0, 3).map(({ name }) => name);
  if (domains.length > 3) names.push(`${domains.length - 3} more`);
  return names.join(' + ') || 'Paraphrases and test sets';
}

/** Gathers rows into events. Texts that differ only in case or spacing are one, spelled as most rows spell it. */
export class Collection {
  readonly pairs: SocialDataset['pairs'] = [];
  readonly tests: TestSets = {
    similarity: [],
    paraphrasesTrain: [],
    paraphrasesTest: [],
    socialIqaTrain: [],
    socialIqaTest: [],
  };
  readonly notices: string[] = [];
  events = 0;
  private skipped = 0;
  private readonly skips: Skips;
  private place = { file: '', line: 0 };
  private duplicates = 0;
  private hasRoles = false;
  private readonly domains = new Map<string, DomainRows>();
  private readonly spellings = new Map<string, string[]>();

  /** Starts from all that a dataset holds, if one is given. */
  constructor(earlier?: SocialDataset) {
    this.skips = new Skips(earlier?.skips);
    if (!earlier) return;
    for (const { name, events, templates } of earlier.domains)
      for (const { text, ...answers } of events) this.add(name, { event: text, ...answers }, templates);
    const { pairs, tests, skipped, duplicates, hasRoles } = structuredClone(earlier);
    Object.assign(this, { pairs, tests, skipped, duplicates, hasRoles });
  }

  /** Sets the row that `skip` will report. */
  at(file: string, line: number): void {
    this.place = { file, line };
  }

  skip(reason: string): void {
    this.skipped++;
    this.skips.add(reason, this.place.file, this.place.line);
  }

  add(domain: string, row: Statement, templates?: Domain['templates']): void {
    const [event, role] = [tidy(row.event), tidy(row.role ?? '').replace(NO_ANSWER, '')];
    const answers = SIDES.map((side) => (row[side] ?? []).map(tidy).filter((text) => !NO_ANSWER.test(text)));
    if (NO_ANSWER.test(event)) return this.skip('no event');
    if (answers.flat().length === 0) return this.skip('no intent, reaction or paraphrase');

    const { events } = ensure(this.domains, this.keyOf(tidy(domain)), () => ({ templates, events: new Map() }));
    const known = ensure(events, this.keyOf(withRole(event, role)), () => {
      this.events++;
      return { intents: new Set<string>(), reactions: new Set<string>(), paraphrases: new Set<string>() };
    });
    const size = (): number => known.intents.size + known.reactions.size + known.paraphrases.size;
    const before = size();
    SIDES.forEach((side, i) => answers[i].forEach((text) => known[side].add(this.keyOf(text))));
    if (size() === before) this.duplicates++;
    this.hasRoles ||= role !== '';
  }

  /** Everything is sorted, so the order of rows and files does not matter. */
  toDataset(name: string | undefined, notices: string[], isFlagged: (text: string) => boolean): SocialDataset {
    const spelled = new Map([...this.spellings].map(([key, all]) => [key, commonest(all.sort().reverse())[0]]));
    const spell = (key: string): string => spelled.get(key) as string;
    const dropped: string[] = [];
    const domains = [...this.domains.keys()].sort().flatMap((key): Domain[] => {
      const { events: gathered, templates } = this.domains.get(key) as DomainRows;
      const all = [...gathered.keys()].sort().map((event) => {
        const sides = gathered.get(event) as Record<Side, Set<string>>;
        const [intents, reactions, paraphrases] = SIDES.map((side) => [...sides[side]].sort().map(spell));
        return { text: spell(event), intents, reactions, paraphrases };
      });
      // Tasks are cut by intent, so an event with none has no place, unless the whole domain has none.
      const side = all.some(({ intents }) => intents.length > 0) ? 'intents' : 'reactions';
      const events = all.filter((event) => event[side].length > 0);
      if (events.length < all.length)
        dropped.push(`${(all.length - events.length).toLocaleString('en')} in ${spell(key)}`);
      return events.length > 0 ? [{ name: spell(key), events, templates }] : [];
    });

    const { extension, ratings, ...usual } = this.tests;
    // The ratings may be given twice: in the folder of hard similarity, and by themselves.
    const distinct = ratings && [...new Map(ratings.map((rating) => [JSON.stringify(rating), rating])).values()];
    const sets = Object.entries({ ...usual, ratings: distinct, extension }).flatMap(([set, cases]) =>
      cases ? [[set, byJson<unknown>(cases)]] : [],
    );
    const contents = {
      domains,
      flagged: textsOf(domains.flatMap(({ events }) => events))
        .filter(isFlagged)
        .sort(),
      pairs: byJson(this.pairs),
      tests: Object.fromEntries(sets) as TestSets,
    };
    return {
      kind: 'social-events',
      name: name ?? nameAfter(domains),
      ...contents,
      hasRoles: this.hasRoles,
      checksum: checksumOf(contents),
      duplicates: this.duplicates,
      skipped: this.skipped,
      skips: this.skips.list,
      notices: [
        ...(dropped.length > 0 ? [`Events with no intent were dropped: ${dropped.join(', ')}.`] : []),
        ...this.notices,
        ...notices,
      ],
    };
  }

  private keyOf(text: string): string {
    const key = text.toLowerCase();
    ensure(this.spellings, key, () => []).push(text);
    return key;
  }
}
