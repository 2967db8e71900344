import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { version } from '../../package.json';
import { isInputError, messageOf } from '../core/errors';
import type { Shard } from '../experiment/runs';
import { labCommands } from '../labs/commands';
import { bench } from './commands/bench';
import { showCatalogue } from './commands/catalogue';
import { check } from './commands/check';
import { inspect } from './commands/inspect';
import { merge } from './commands/merge';
import { predict } from './commands/predict';
import { report } from './commands/report';
import { run } from './commands/run';
import { serve } from './commands/serve';
import { update } from './commands/update';
import { withReadingFlags } from './data';
import { runHelp } from './help';
import { Interruption } from './node/signals';
import { backendOption, isRepeatable, list, repeated, someOf, wholeNumber, withTrainingFlags } from './options';
import { EXPORTS } from './results-folder';
import { isClassFolder } from './site';
import { writeClassFolder, type ClassFlags } from './teaching/class-folder';
import { grade } from './teaching/grade';
import { warn } from './terminal';
import '../labs';

/** The values of each use of a repeated flag. Commander would join them. */
function eachUseOf(flag: string): string[][] {
  const words = process.argv.flatMap((word) =>
    word.startsWith(`${flag}=`) ? [flag, word.slice(flag.length + 1)] : word,
  );
  return words.flatMap((word, place) => {
    const end = words.findIndex((next, i) => i > place && next.startsWith('-'));
    return word === flag ? [words.slice(place + 1, end < 0 ? undefined : end)] : [];
  });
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
  .argument('[FOLDER]', 'a class folder, to serve in place of the plain site')
  .option(
    '--port <N>',
    'the port; 0 for any free one (default: 5173, or the next that is free)',
    wholeNumber(0, 65_535),
  )
  .option('--host [ADDRESS]', 'the address to listen on; with none, the whole network (default: 127.0.0.1)')
  .action((folder: string | undefined, options: Parameters<typeof serve>[1]) => {
    if (folder && process.argv[2] !== 'serve' && !isClassFolder(folder))
      program.error(`error: unknown command '${folder}'. See forgetting-lab --help.`);
    return serve(folder, options);
  });

const classCommand = program
  .command('class')
  .description('write a class folder: the site, with your datasets, models and lessons')
  .option(
    '--data <PATH...>',
    "one dataset's files, folders, zips or names in the catalogue; repeat the flag for another",
  )
  .option('--model <NAME...>', 'models, by their names on the hub or their folders')
  .option(
    '--lesson <LESSON...>',
    'the course, in order: files, ids of built-in lessons, class-1 to class-3, one-class, or all (default: the whole unit)',
  )
  .option('--assignment <ASSIGNMENT...>', 'files, or ids of built-in assignments; their answer keys are left out')
  .option('--link <LINK>', 'a link from Share, which the bare address will open')
  .requiredOption('--out <DIR>', 'an empty folder, or a class folder to bring up to date')
  .action((flags: ClassFlags) => writeClassFolder({ ...flags, data: eachUseOf('--data') }));

program
  .command('grade')
  .description('mark an assignment, and write gradebooks for Canvas and Moodle and feedback for each student')
  .argument('<PATH...>', 'the hand-ins: files, folders or zips')
  .requiredOption('--assignment <ASSIGNMENT>', 'its file, with the answer key, or the id of a built-in one')
  .option('--class-list <FILE>', 'the gradebook that Canvas or Moodle exports, to find each student in')
  .option('--data <PATH...>', "the assignment's dataset, if it has one")
  .option('--every-run', "also repeat the students' runs from the lessons and the Lab")
  .option('--jobs <N>', 'how many cores to use (default: all, up to 8)', wholeNumber(1, 1024))
  .requiredOption('--out <DIR>', 'the folder for the marks; the same command takes in those that you type there')
  .action(grade);

const runCommand = program
  .command('run')
  .description('train strategies and write their results as CSV')
  .argument('[EXPERIMENT.json]', 'an experiment file, as the page exports; flags override it')
  .option('--preset <NAME>', 'the settings to start from (default: the first of the lab that --data or --study is for)')
  .option('--data <PATH...>', "files, folders, zips or names in the catalogue (default: the preset's)")
  .option('--strategies <a,b>', 'the strategies to compare', list)
  .option('--plugin <FILE>', 'a module with methods or models of your own; repeat the flag for another', repeated)
  .option('--seeds <0,1,2>', 'a run is made for each seed', repeated)
  .option('--lambda <1,3,10>', "EWC's strength, or auto")
  .option('--alpha <0.9>', "EWC's decay")
  .option('--buffer <500,1500>', "the replay buffer's size")
  .option('--set <key=value>', 'any setting below; a list of values makes a grid', repeated)
  .option('--study <NAME>', "one of the papers' studies, with its table and figure; five or six seeds unless --seeds")
  .option(
    '--export <splits,ranks,embeddings,model>',
    "also write each task's split, each test query's rank, the trained embeddings, or the weights as safetensors",
    someOf(EXPORTS),
  )
  .option('--checkpoint-every <SECONDS>', 'how often to save within a task (default: 60)', wholeNumber(0, 86_400))
  .option('--shard <I/N>', 'train only the Ith of N parts of the runs, counting from 1', shard)
  .addHelpText('after', runHelp)
  .action(run);
withTrainingFlags(runCommand);

const PLUGIN_HELP = 'a plug-in that the run was trained with; repeat the flag for another';

program
  .command('predict')
  .description('ask a trained model')
  .argument('<DIR>', 'a folder that `run` or `update` wrote')
  .option('--run <ID>', 'the run to ask (default: the best on validation)')
  .option('--subject <NAME>', 'for a graph: ask for the object of this subject')
  .option('--object <NAME>', 'for a graph: ask for the subject of this object')
  .option('--relation <NAME>', "for a graph: the event's relation")
  .option('--time <T>', 'for a graph: a date or a step (default: the first moment after the data)')
  .option('--text <TEXT>', 'a social event, or a text to classify')
  .option('--picture <FILE>', 'a PNG or JPEG to classify')
  .option('--task <NAME>', 'for scenario=task: the name or number of the task')
  .option('--queries <PATH...>', 'tables of queries, or pictures; the answers are printed as CSV')
  .option('--top <N>', 'how many answers to give (default: 10)', wholeNumber(1, 500_000))
  .option('--json', 'print JSON')
  .option('--data <PATH...>', "the model's data, if it has moved")
  .option('--plugin <FILE>', PLUGIN_HELP, repeated)
  .action(predict);

const updateCommand = program
  .command('update')
  .description('have trained models learn new data as one more task, and say what they gained and lost')
  .argument('<DIR>', 'a folder that `run` or `update` wrote; it is only read')
  .requiredOption('--data <PATH...>', 'the new files, folders or zips')
  .option('--run <ID>', 'the run to update (default: all)')
  .option('--earlier-data <PATH...>', "the model's data, if it has moved")
  .option('--plugin <FILE>', PLUGIN_HELP, repeated)
  .action(update);
withTrainingFlags(updateCommand);

program
  .command('check')
  .description('try a plug-in on short runs, and say what it gets wrong')
  .argument('<FILE>', 'a JavaScript or TypeScript module')
  .action(check);

program
  .command('bench')
  .description("check the kernels on this machine and time each lab's step, as a table to paste into a report")
  .addOption(backendOption())
  .action(bench);

program
  .command('merge')
  .description("join the folders of an experiment's shards")
  .argument('<DIR...>', 'the folders that `run --shard` wrote')
  .requiredOption('--out <DIR>', 'the folder for the whole results')
  .action(merge);

program
  .command('report')
  .description('write tables, figures and references from folders of results')
  .argument('<DIR...>', 'the folders that `run` wrote')
  .option('--format <FORMAT>', 'markdown or latex (default: markdown)')
  .option('--against <STRATEGY>', 'the baseline of the paired differences (default: the first strategy)')
  .requiredOption('--out <DIR>', 'the folder for the report')
  .action(report);

const inspectCommand = program
  .command('inspect')
  .description('read a dataset and say what is in it')
  .argument('<PATH...>', 'files, folders, zips or names in the catalogue')
  .option('--json', 'print JSON')
  .action(inspect);

program
  .command('catalogue')
  .description('list the public datasets that --data takes by name')
  .argument('[NAME...]', 'show the terms, citation, labellers and links of these')
  .option('--json', 'print JSON')
  .action(showCatalogue);

[runCommand, updateCommand, classCommand, inspectCommand].forEach(withReadingFlags);
for (const addCommands of Object.values(labCommands)) addCommands(program);

// Refuse a repeated flag unless it accumulates, since the last value would silently win.
for (const command of program.commands) {
  for (const option of command.options.filter((each) => each.required && !each.variadic)) {
    let uses = 0;
    command.on(`option:${option.name()}`, () => {
      if (++uses > 1 && !isRepeatable(option)) command.error(`error: ${option.long} is given twice.`);
    });
  }
}

// Left to itself, V8 lets a heap reach four times what it holds, and gives each thread 48 MB for new objects.
setFlagsFromString('--heap-growing-percent=15 --max-semi-space-size=4');

// A closed pipe, as with `head`, should not print a stack trace.
process.stdout.on('error', () => undefined);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    warn(`error: ${messageOf(error)}`);
    process.exitCode = error instanceof Interruption ? error.exitCode : isInputError(error) ? 2 : 1;
  }
});
