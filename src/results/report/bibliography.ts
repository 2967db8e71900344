// BibTeX from free-text citations. An entry has only what its citation says, so each is @misc, with no venue.
import { slug } from './blocks';
import { latexText } from './latex-text';

type Fields = Partial<Record<'author' | 'title' | 'year' | 'doi' | 'note', string>>;

/** Authors (year), "title", and perhaps more. */
const QUOTED = /^(?<author>[^"“]+?) \((?<year>\d{4})\)[,.:]? ["“](?<title>[^"”]+)["”][,.]? ?(?<note>.*)$/;
/** The catalogue's form. Elsewhere, what follows the year may not be a title. */
const CATALOGUED = /^(?<author>.+?) \((?<year>\d{4})\), (?<title>.+?)(?:, doi:(?<doi>[\w./-]+))?$/;
/** A year, an address, an identifier or a quoted title. Text with none, such as "A control of our own", cites nothing. */
const NAMES_A_WORK = /\b(?:1[89]|20)\d\d|https?:|doi|arxiv|["“]/i;
/** A semicolon that is not within quotes. */
const BETWEEN_CITATIONS = /; (?=(?:[^"“”]*["“][^"“”]*["”])*[^"“”]*$)/;
const SURNAME = /^[\p{L}\p{M}'’ -]{2,}$/u;

/** Only "A, B and C" and "A et al." are split. "Smith, J." or "Smith, Jo" may be one person, and stays as it is. */
function authors(text: string): string {
  const named = text.replace(/ et al\.?$/, '');
  const split = named.split(/,? (?:and|&) |, /);
  const isList = / (?:and|&) [^,]+$/.test(named) && split.every((name) => SURNAME.test(name));
  const names = (isList ? split : [named]).map((name) => `{${latexText(name)}}`);
  return [...names, ...(named === text ? [] : ['others'])].join(' and ');
}

function entry(key: string, { author, title, year, doi, note }: Fields): string {
  const fields = {
    author: author && authors(author),
    // The second braces keep its capitals.
    title: title && `{${latexText(title)}}`,
    year,
    doi,
    note: note && latexText(note),
    // Styles sort by this where there is no author.
    key: author ? undefined : key,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},` : []));
  return [`@misc{${key},`, ...lines, '}'].join('\n');
}

/** Gathers entries. A work that is cited twice has one. */
export class Bibliography {
  private readonly entries = new Map<string, { key: string; fields: Fields }>();

  /** Adds the works in a method's citation, and returns their keys. */
  cite(citation: string): string[] {
    const parts = citation.replace(/\s+/g, ' ').trim().split(BETWEEN_CITATIONS);
    const works = parts.filter((part) => NAMES_A_WORK.test(part));
    return works.map((work) => this.add(QUOTED.exec(work)?.groups ?? { note: work }));
  }

  citeCatalogued(citation: string): string[] {
    const fields = CATALOGUED.exec(citation)?.groups;
    return fields && !QUOTED.test(citation) ? [this.add(fields)] : this.cite(citation);
  }

  toBibtex(): string {
    const entries = [...this.entries.values()].map(({ key, fields }) => entry(key, fields));
    return `${['% Each entry has only what its citation says. Add the venue and full names.', ...entries].join('\n\n')}\n`;
  }

  private add(fields: Fields): string {
    const { author = '', year = '', title = '', note = '' } = fields;
    const identity = JSON.stringify([author, year, title || note]);
    const known = this.entries.get(identity);
    if (known) return known.key;
    const stem = [author, year, title || note].map((part) => slug(part).split('-')[0]).join('') || 'source';
    const isTaken = [...this.entries.values()].some(({ key }) => key === stem);
    const key = isTaken ? `${stem}-${this.entries.size + 1}` : stem;
    this.entries.set(identity, { key, fields });
    return key;
  }
}
