// Parsers and flags that several commands share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { splitList } from '../core/settings';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

const accumulating = new WeakSet<object>();

/** Marks a parser as one that adds a value to the earlier ones, so that its flag may be repeated. */
export function accumulates<Parser extends object>(parser: Parser): Parser {
  accumulating.add(parser);
  return parser;
}

export const list = accumulates((text: string, earlier: string[] = []) => [...earlier, ...splitList(text)]);

export function someOf(allowed: string[]): (text: string, earlier?: string[]) => string[] {
  return accumulates((text: string, earlier?: string[]) => {
    const names = list(text, earlier);
    if (names.every((name) => allowed.includes(name))) return names;
    throw new InvalidArgumentError(`It takes one or more of ${allowed.join(', ')}.`);
  });
}

export const repeated = accumulates((text: string, earlier: string[] = []) => [...earlier, text]);

export const backendOption = (): Option =>
  new Option('--backend <NAME>', 'where to compute').choices(['wasm', 'webgpu']).default('wasm');

/** The last flags of every command that trains. */
export function withTrainingFlags(command: Command): Command {
  return command
    .addOption(backendOption())
    .option(
      '--jobs <N>',
      'how many cores to use, for several runs or one large one (default: all, up to 8)',
      wholeNumber(1, 1024),
    )
    .requiredOption('--out <DIR>', 'the folder for results; the same command carries on where it stopped');
}

export const isRepeatable = ({ parseArg }: Option): boolean => parseArg !== undefined && accumulating.has(parseArg);
