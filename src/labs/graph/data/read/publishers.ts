// The layouts of the public event databases, where their headers are missing or would mislead.
import { bareHeading } from '../../../../io/headings';
import { isDate } from '../../../../io/times';

const each = (prefixes: string[], endings: string): string[] =>
  prefixes.flatMap((prefix) => endings.split(' ').map((ending) => prefix + ending));

function gdeltHeadings(version: number): string[] {
  const actor =
    'Code Name CountryCode KnownGroupCode EthnicCode Religion1Code Religion2Code Type1Code Type2Code Type3Code';
  const place = `Type FullName CountryCode ADM1Code ${version === 2 ? 'ADM2Code ' : ''}Lat Long FeatureID`;
  return [
    ...'GLOBALEVENTID SQLDATE MonthYear Year FractionDate'.split(' '),
    ...each(['Actor1', 'Actor2'], actor),
    ...'IsRootEvent EventCode EventBaseCode EventRootCode QuadClass GoldsteinScale'.split(' '),
    ...'NumMentions NumSources NumArticles AvgTone'.split(' '),
    ...each(['Actor1Geo_', 'Actor2Geo_', 'ActionGeo_'], place),
    ...['DATEADDED', 'SOURCEURL'],
  ];
}

const ICEWS = [
  ...['Event ID', 'Event Date', ...each(['Source '], 'Name Sectors Country'), 'Event Text', 'CAMEO Code', 'Intensity'],
  ...[...each(['Target '], 'Name Sectors Country'), 'Story ID', 'Sentence Number', 'Publisher', 'City', 'District'],
  ...['Province', 'Country', 'Latitude', 'Longitude'],
];

function headingsFor(cells: string[]): string[] | undefined {
  if (cells.length === ICEWS.length && isDate(cells[1]) && /^\d{2,4}$/.test(cells[6]) && /\p{L}/u.test(cells[5]))
    return ICEWS;
  // GDELT gives the month and then the year, after the day. There may be an index in front.
  const digits = cells.slice(0, 6).map((cell) => cell.replace(/\.0+$|[\s,.']/g, ''));
  const index =
    digits.findIndex((month, i) => i > 1 && /^\d{6}$/.test(month) && month.slice(0, 4) === digits[i + 1]) - 2;
  const width = cells.length - index;
  if (index < 0 || width < 57) return undefined;
  return [...Array<string>(index).fill(''), ...gdeltHeadings(width >= 61 ? 2 : 1).slice(0, width)];
}

/** The headings of a raw file that has none of its own. */
export function publishedHeadings(rows: string[][]): string[] | undefined {
  // KONECT's first comment says whether the network has two sides.
  const konect = /^% *(a?sym|bip)\b/.exec(rows[0].join(' '))?.[1];
  if (konect) return [...(konect === 'bip' ? ['user', 'item'] : ['from', 'to']), 'weight', 'time'];
  const found = rows.map(headingsFor).filter(Boolean);
  return found.length >= rows.length / 3 ? found[0] : undefined;
}

export interface Publisher {
  /** The bare headings of the subject, relation, object and time, and then others that the layout is known by. */
  headings: string;
  /** What stands for "missing", and under which bare headings. Anywhere else, such a word is a name. */
  missing?: [string, RegExp];
  /** What its codebook calls each relation's code. */
  relations?: Record<string, string>;
  /** Whether a few events are rightly dated long before the others, by the past that a story tells of. */
  looksBack?: boolean;
}

const PUBLISHERS: Record<string, Publisher> = {
  ICEWS: { headings: 'sourcename eventtext targetname eventdate sourcesectors', missing: ['NA', /(?<!name)$/] },
  GDELT: { headings: 'actor1name eventcode actor2name sqldate actor1geotype', looksBack: true },
  ACLED: { headings: 'actor1 subeventtype actor2 eventdate' },
  POLECAT: { headings: 'actorname eventtype recipientname eventdate quadcode', missing: ['None', /./] },
  UCDP: {
    headings: 'sidea typeofviolence sideb datestart',
    relations: { 1: 'state-based conflict', 2: 'non-state conflict', 3: 'one-sided violence' },
  },
  // Its label is a user's state, and its items are numbered after its users.
  DyGLib: { headings: 'u none i ts idx' },
};

export function publisherOf(headings: string[]): Publisher | undefined {
  const bare = ['none', ...headings.map(bareHeading)];
  return Object.values(PUBLISHERS).find((one) => one.headings.split(' ').every((heading) => bare.includes(heading)));
}
