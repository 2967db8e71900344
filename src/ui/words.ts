export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? singular : plural}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

const MOST_DATES_ON_AN_AXIS = 6;
const LONGEST_DOMAIN = 8;

/** The tasks' names, cut to fit an axis: Jan, 03-15, School A or 4. */
export function axisNames(names: string[]): string[] {
  return names.map((name, i) => {
    if (/ [AB]$/.test(name))
      return name.length - 2 > LONGEST_DOMAIN ? `${name.slice(0, LONGEST_DOMAIN - 1)}… ${name.slice(-1)}` : name;
    if (/^\d/.test(name) && names.length <= MOST_DATES_ON_AN_AXIS) return name.slice(5, 10);
    return /^(\d|Period|Task )/.test(name) ? String(i + 1) : name.slice(0, 3);
  });
}

/** Names of two words are too wide to stand side by side, so columns go by numbers, which the rows then have too. */
export function gridNames(taskNames: string[]): { columns: string[]; rows: string[] } {
  const names = axisNames(taskNames);
  if (!names.some((name) => name.includes(' '))) return { columns: names, rows: names };
  return { columns: names.map((_, i) => String(i + 1)), rows: names.map((name, i) => `${i + 1} ${name}`) };
}

/** A task's name, unless that is a span of dates, which reads badly in a sentence. */
export function briefName(names: string[], task: number): string {
  return names[task - 1]?.includes(' to ') ? `Period ${task}` : (names[task - 1] ?? '');
}

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
export const timeInWords = (time: number): string => dates.format(time);

/** A title as a part of a file's name. */
export const fileStem = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 80);
