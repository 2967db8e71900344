// The layouts of the public event databases, where their headers are missing or would mislead.
import type { Row } from '../../../../io/sources';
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

/** The headings of a raw file that has none of its own, and the place of its first event. */
export function publishedHeadings(rows: Row[]): { headings: string[]; start: number } | undefined {
  const found = rows.map(({ cells }) => headingsFor(cells));
  const start = found.findIndex(Boolean);
  return found.filter(Boolean).length >= rows.length / 3 && start >= 0
    ? { headings: found[start] as string[], start }
    : undefined;
}

/** Whether some bare headings are a public database's, whose many columns need no remark. */
export const isPublished = (headings: string[]): boolean =>
  ['sourcesectors', 'actor1geotype', 'quadcode', 'subeventtype'].some((heading) => headings.includes(heading));

/** What stands for "missing" in a column, given all the bare headings. Anywhere else, such a word is a name. */
export function wordForMissing(headings: string[], column: string): string | undefined {
  const isPolecat = headings.includes('recipientname') && headings.includes('quadcode');
  const isIcews = headings.includes('sourcesectors') && !column.endsWith('name');
  return isPolecat ? 'None' : isIcews ? 'NA' : undefined;
}
