// What experiment files and lessons have in common.
import { JSONParser } from '@streamparser/json';
import { z } from 'zod';
import { ensure } from '../core/arrays';
import { InputError, isInputError, messageOf, quoted } from '../core/errors';
import { checkLimit } from '../core/limits';

// Otherwise zod tries `eval`, which the page's policy forbids.
z.config({ jitless: true });

const KINDS: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

export function inWords({ code, expected, input }: z.core.$ZodRawIssue): string | undefined {
  if (code === 'invalid_union') return 'It must be a number or text';
  if (code !== 'invalid_type') return undefined;
  return input === undefined ? 'It is missing' : `It must be ${KINDS[expected] ?? expected}`;
}

/** People count from 1. */
function placeInWords(path: PropertyKey[]): string {
  const words = path.map((key) => (typeof key === 'number' ? `item ${key + 1}` : String(key))).join(', ');
  return words.replace(/^steps, item/, 'Step');
}

export function validated<Value>(schema: z.ZodType<Value>, json: unknown, newestFormat: number): Value {
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > newestFormat)
    throw new InputError('It was written by a newer version of Forgetting Lab.');
  const { data, error } = schema.safeParse(json, { error: inWords });
  if (error)
    throw new InputError(
      `${[placeInWords(error.issues[0].path), error.issues[0].message].filter(Boolean).join(': ')}.`,
    );
  return data;
}

/** Of a key that is given twice, `JSON.parse` keeps the last and says nothing. */
function checkKeysDiffer(text: string): void {
  const [parser, seen] = [new JSONParser(), new Map<unknown, Set<unknown>>()];
  parser.onValue = ({ key, parent }) => {
    const keys = ensure(seen, parent, () => new Set());
    if (keys.has(key)) throw new InputError(`${quoted(String(key))} is given twice.`);
    keys.add(key);
  };
  parser.write(text);
}

export async function textOf(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  // Windows PowerShell writes UTF-16.
  return new TextDecoder({ 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8').decode(bytes);
}

/** `kind` is what the file should be, such as "an experiment". */
export async function readJsonFile<Value>(
  name: string,
  blob: Blob,
  kind: string,
  use: (json: unknown) => Value,
): Promise<Value> {
  checkLimit('experimentBytes', blob.size, name);
  const text = await textOf(blob);
  try {
    const json: unknown = JSON.parse(text);
    checkKeysDiffer(text);
    return use(json);
  } catch (error) {
    if (!isInputError(error) && !(error instanceof SyntaxError)) throw error;
    throw new InputError(`${name} cannot be read as ${kind}. ${messageOf(error)}`);
  }
}
