// What experiment files, lessons and assignments have in common.
import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { InputError, isInputError, quoted } from '../core/errors';
import { checkLimit } from '../core/limits';
import { count } from '../core/text';

// Otherwise zod tries `eval`, which the page's policy forbids.
z.config({ jitless: true });

/** The keys and indices that lead to a value. */
export type JsonPath = (string | number)[];

/** People count from 1. */
function placeInWords(path: JsonPath): string {
  const words = path.map((key) => (typeof key === 'number' ? `item ${key + 1}` : key)).join(', ');
  return words.replace(/^steps, item/, 'Step').replace(/^questions, item/, 'Question');
}

class ErrorAtPath extends InputError {
  constructor(
    readonly path: JsonPath,
    readonly fault: string,
  ) {
    super([placeInWords(path), fault].filter(Boolean).join(': '));
  }
}

export class ErrorAtLine extends InputError {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(line === undefined ? message : `${message} See line ${line}.`);
  }
}

export function refuseAt(path: JsonPath, fault: string): never {
  throw new ErrorAtPath(path, fault);
}

/** A mistake that `check` finds is said to be at this path. Calls may nest. */
export function within<Result>(path: JsonPath, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (error instanceof ErrorAtPath) refuseAt([...path, ...error.path], error.fault);
    throw isInputError(error) ? new ErrorAtPath(path, error.message) : error;
  }
}

const KINDS: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

function limitInWords(origin: string, side: string, limit: number | bigint): string {
  const unit = { array: 'item', string: 'character' }[origin];
  return unit ? `It must have ${side} ${count(Number(limit), unit)}` : `It must be ${side} ${limit}`;
}

export function inWords(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_union':
      return 'It must be a number or text';
    case 'invalid_type':
      return issue.input === undefined ? 'It is missing' : `It must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `It must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    case 'invalid_key':
      return issue.issues[0].message;
    case 'unrecognized_keys':
      return `There is no key ${quoted(issue.keys[0])} here`;
    case 'too_small':
      return limitInWords(issue.origin, issue.inclusive ? 'at least' : 'more than', issue.minimum);
    case 'too_big':
      return limitInWords(issue.origin, 'at most', issue.maximum);
    default:
      return undefined;
  }
}

export function validated<Value>(schema: z.ZodType<Value>, json: unknown, newestFormat: number): Value {
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > newestFormat)
    throw new InputError('It was written by a newer version of Forgetting Lab.');
  const { data, error } = schema.safeParse(json, { error: inWords });
  if (!error) return data;
  // A key that is spelt wrongly is also missing, and the spelling is the better clue.
  const stray = error.issues.find((issue) => issue.code === 'unrecognized_keys');
  const { path, message } = stray ?? error.issues[0];
  return refuseAt([...(path as JsonPath), ...(stray?.keys.slice(0, 1) ?? [])], `${message}.`);
}

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'A key in double quotes should come here, or the comma before it should go.',
  ValueExpected: 'A value should come here, or the comma before it should go.',
  ColonExpected: 'A colon is missing after a key.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A } is missing.',
  CloseBracketExpected: 'A ] is missing.',
  EndOfFileExpected: 'There is more after the last }.',
  InvalidCommentToken: 'JSON has no comments.',
  UnexpectedEndOfString: 'A text must end with a " on the line where it begins.',
  InvalidEscapeCharacter: 'Within a text, a \\ must be written twice.',
  InvalidCharacter: 'A text may not hold a tab. Write \\t, or spaces.',
};
const OTHER_FAULT = 'Keys and texts go in straight double quotes, and one within a text is written \\".';

/** Of a key that is given twice, `JSON.parse` keeps the last and says nothing. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    const found = key && seen.has(key.value) ? key : repeatedKey(child);
    if (found) return found;
    seen.add(key?.value);
  }
  return undefined;
}

/** The node at a path, or else the nearest one above it. */
const nodeAt = (tree: Node, path: JsonPath): Node => findNodeAtLocation(tree, path) ?? nodeAt(tree, path.slice(0, -1));

/** A mistake is given its line, if the text has several. */
export function fromJson<Value>(text: string, use: (json: unknown) => Value): Value {
  const refuse = (message: string, { offset }: { offset: number }): never => {
    throw new ErrorAtLine(message, text.trim().includes('\n') ? text.slice(0, offset).split('\n').length : undefined);
  };
  const faults: ParseError[] = [];
  const tree = parseTree(text, faults, { disallowComments: true }) as Node;
  if (text.trim() === '') throw new InputError('It is empty.');
  if (faults.length > 0)
    refuse(`It is not JSON. ${SYNTAX_FAULTS[printParseErrorCode(faults[0].error)] ?? OTHER_FAULT}`, faults[0]);
  const key = repeatedKey(tree);
  if (key) refuse(`${quoted(String(key.value))} is given twice.`, key);
  try {
    return use(JSON.parse(text));
  } catch (error) {
    if (error instanceof ErrorAtPath) refuse(error.message, nodeAt(tree, error.path));
    throw error;
  }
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
    return fromJson(text, use);
  } catch (error) {
    throw isInputError(error) ? new InputError(`${name} cannot be read as ${kind}. ${error.message}`) : error;
  }
}
