import { groupBy } from '../../../../core/arrays';
import { InputError, quoted } from '../../../../core/errors';
import type { ReadOptions } from '../../../../io/options';
import type { Source } from '../../../../io/sources';
import { whereIs, wholeNumberOf, type Token } from '../../../../io/vocabulary';
import { readMap } from './name-map';

export interface Named {
  names: string[];
  notices: string[];
  /** Whether some spellings were taken for one name. */
  isMerged: boolean;
}

/** One word with a digit, a mark of markup or a capital within it, such as Q12, <Ada_Lee> or aXbQ. */
const CODE = /^\S*([\d_<:/@]|[a-z][A-Z])\S*$/;
const MISSING = /^(NULL|null|\\N|#N\/A|NaN|nan|<NA>|[nN]\/[aA]|[-–—?])$/;

/** Spellings that look identical are one name. */
const tidy = (name: string): string => name.normalize().replace(/[\u00a0\u202f]/g, ' ');

const plain = (name: string): string =>
  name.replace(/[\uff00-\uffef]+/g, (wide) => wide.normalize('NFKC')).replace(/\s+/g, ' ');

/** Spellings that differ only in case, spacing or width all become the commonest of them, or else the neatest. */
function merged(texts: string[], counts: number[], keepsCodes: boolean): string[] {
  if (keepsCodes && texts.filter((text) => CODE.test(text)).length > texts.length / 2) return texts;
  const keys = texts.map((text) => (keepsCodes && /^\S*\d\S*$/.test(text) ? ` ${text}` : plain(text).toLowerCase()));
  const neatness = (i: number): number => 2 * +(plain(texts[i]) === texts[i]) + +/^\p{Lu}.*\p{Ll}/u.test(texts[i]);
  const names = [...texts];
  for (const group of groupBy([...texts.keys()], (i) => keys[i])) {
    group.sort((a, b) => counts[b] - counts[a] || neatness(b) - neatness(a) || (texts[a] < texts[b] ? 1 : -1));
    for (const i of group) names[i] = texts[group[0]];
  }
  return names;
}

/** Points out the first token of each kind that may be a slip. */
function noticesOn(tokens: Token[], names: string[], areIds: boolean): string[] {
  const bares = names.map((name) =>
    name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s"]|\.$/g, ''),
  );
  const firsts = new Map(areIds ? [] : names.map((name, i) => [bares[i], name] as const).reverse());
  const twin = (i: number): string => firsts.get(bares[i]) ?? names[i];
  const fates: ((text: string, i: number) => string | false)[] = [
    (text) => areIds && wholeNumberOf(text) === undefined && 'taken as a name, among numbers',
    (text, i) => !areIds && tidy(text) !== names[i] && `read as ${quoted(names[i])}, its commonest spelling`,
    (_, i) => twin(i) !== names[i] && `kept apart from ${quoted(twin(i))}, which looks like it`,
    (text) => !areIds && MISSING.test(text) && 'taken as a name. Empty the cell if it means that there is none',
  ];
  return fates.flatMap((fate) => {
    const i = tokens.findIndex(({ text }, place) => fate(text, place));
    return i < 0 ? [] : `${whereIs(tokens[i])}: ${quoted(tokens[i].text)} is ${fate(tokens[i].text, i)}.`;
  });
}

/**
 * Names the tokens that occur in some columns, and renumbers the columns in order of id or name, never of row.
 * Where spellings are merged, one that is `known` from earlier data wins.
 */
export async function nameTokens(
  all: Token[],
  columns: Uint32Array[],
  mapFile: Source | undefined,
  spellings: ReadOptions['names'],
  known: string[] = [],
): Promise<Named> {
  const counts = Array<number>(all.length).fill(0);
  for (const column of columns) for (let event = 0; event < column.length; event++) counts[column[event]]++;
  const used = [...all.keys()].filter((token) => counts[token] > 0);
  const tokens = used.map((token) => all[token]);
  const [ids, texts] = [tokens.map(({ text }) => wholeNumberOf(text)), tokens.map(({ text }) => tidy(text))];
  const areIds = ids.filter((id) => id !== undefined).length > tokens.length / 2;
  const map = areIds && mapFile ? await readMap(mapFile) : undefined;
  const unknown = map && tokens.find((_, i) => !map.has(ids[i] ?? NaN));
  if (unknown) throw new InputError(`${whereIs(unknown)}: ${quoted(unknown.text)} is not an id in ${mapFile?.label}.`);
  // 7 and 7.0 are one id, but a code such as 020 keeps its zero.
  const asId = (text: string, i: number): string => (!map && /^0\d/.test(text) ? text : String(ids[i] ?? text));
  function asNames(): string[] {
    if (spellings === 'exact') return texts;
    const weights = [...counts.filter(Boolean), ...known.map(() => Number.MAX_SAFE_INTEGER)];
    const [all, isKnown] = [merged([...texts, ...known], weights, !spellings), new Set(known)];
    return texts.map((text, i) => (isKnown.has(text) ? text : all[i]));
  }
  const keys = areIds ? texts.map(asId) : asNames();

  const ranks = new Map(keys.map((key, i) => [key, areIds ? (ids[i] ?? Infinity) : 0]));
  const sorted = [...ranks].sort(([a, low], [b, high]) => low - high || (a < b ? -1 : 1)).map(([key]) => key);
  const [places, placeOf] = [new Map(sorted.map((key, place) => [key, place])), new Uint32Array(all.length)];
  used.forEach((token, i) => (placeOf[token] = places.get(keys[i]) as number));
  for (const column of columns)
    for (let event = 0; event < column.length; event++) column[event] = placeOf[column[event]];
  const names = map ? sorted.map((id) => tidy(map.get(Number(id)) || id)) : sorted;
  return {
    names,
    notices: noticesOn(tokens, keys, areIds),
    isMerged: !areIds && keys.some((key, i) => key !== texts[i]),
  };
}

/** Numbers the items after the users, and calls each after its column, so that user 3 is not item 3. */
export function keptApart(users: Named, items: Named, objects: Uint32Array, columns: Record<string, string>): Named {
  objects.forEach((item, event) => (objects[event] = item + users.names.length));
  const words = [columns.subject, columns.object].map((heading) => heading.replace(/[ _]?(id|name)$/i, ''));
  const sides = words.every((word) => /\D/.test(word)) && words[0] !== words[1] ? words : ['user', 'item'];
  const names = [users, items].flatMap((side, i) => side.names.map((name) => `${sides[i].toLowerCase()} ${name}`));
  return { names, notices: [...users.notices, ...items.notices], isMerged: users.isMerged || items.isMerged };
}
