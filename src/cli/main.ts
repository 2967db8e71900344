#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { isInputError, messageOf } from '../core/errors';
import type { Shard } from '../experiment/runs';
import { runHelp } from './help';
import { inspect } from './inspect';
import { merge } from './merge';
import { EXPORTS } from './query-exports';
import { run } from './run';
import { serve } from './serve';

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

const list = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
];

function exportNames(text: string, earlier?: string[]): string[] {
  const names = list(text, earlier);
  if (names.every((name) => EXPORTS.includes(name))) return names;
  throw new InvalidArgumentError(`It takes ${EXPORTS.join(', ')}, or both.`);
}

function shard(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('It must be I/N, with I from 1 to N, such as 2/8.');
}

const program = new Command('forgetting-lab')
  .description('A lab for teaching and studying catastrophic forgetting.')
  .version(version)
  .exitOverride();

program
  .command('serve', { isDefault: true })
  .description('serve the page (the default command)')
  .option(
    '--port <N>',
    'the port; 0 for any free one (default: 5173, or the next that is free)',
    wholeNumber(0, 65_535),
  )
  .option('--host <ADDRESS>', 'the address to listen on', '127.0.0.1')
  .allowExcessArguments()
  .action((options: Parameters<typeof serve>[0], { args }: Command) => {
    if (args.length > 0) program.error(`error: unknown command '${args[0]}'. See forgetting-lab --help.`);
    return serve(options);
  });

program
  .command('run')
  .description('train strategies and write their results as CSV')
  .argument('[EXPERIMENT.json]', 'an experiment file, as the page exports; flags override it')
  .option('--preset <NAME>', 'the settings to start from (default: playground, or social-playground for social events)')
  .option('--data <PATH...>', 'files, folders or zips of events')
  .option('--strategies <a,b>', 'the strategies to compare', list)
  .option('--seeds <0,1,2>', 'a run is made for each seed', list)
  .option('--lambda <1,3,10>', "EWC's strength", list)
  .option('--alpha <0.9>', "EWC's decay", list)
  .option('--buffer <500,1500>', "the replay buffer's size", list)
  .option('--set <key=value>', 'any setting below; a list of values makes a grid', (text, earlier: string[] = []) => [
    ...earlier,
    text,
  ])
  .option('--study <NAME>', "one of the papers' studies, with its table and figure; five or six seeds unless --seeds")
  .option('--export <splits,ranks>', "also write each task's split, or each test query's rank", exportNames)
  .option('--shard <I/N>', 'train only the Ith of N parts of the runs, counting from 1', shard)
  .addOption(
    new Option('--backend <NAME>', 'where to compute; only the page has webgpu')
      .choices(['wasm', 'webgpu'])
      .default('wasm'),
  )
  .option('--jobs <N>', 'how many runs to train at once (default: one for each core, up to 8)', wholeNumber(1, 1024))
  .requiredOption('--out <DIR>', 'the folder for results; the same command carries on where it stopped')
  .addHelpText('after', runHelp)
  .action(run);

program
  .command('merge')
  .description("join the folders of an experiment's shards")
  .argument('<DIR...>', 'the folders that `run --shard` wrote')
  .requiredOption('--out <DIR>', 'the folder for the whole results')
  .action(merge);

program
  .command('inspect')
  .description('read a dataset and say what is in it')
  .argument('<PATH...>', 'files, folders or zips of events')
  .option('--json', 'print JSON')
  .action(inspect);

// A reader that has seen enough, such as `head`, is no reason for a stack trace.
process.stdout.on('error', () => undefined);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = isInputError(error) ? 2 : 1;
  }
});
