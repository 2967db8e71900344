import { InputError } from '../../core/errors';
import { kindOf, type Prediction, type Query } from '../../core/prediction';
import { readQueries } from '../../labs/readers';
import { askerOf, chooseRun } from '../../library/trained';
import { answersCsv, eventInWords } from '../../results/answers';
import { filesAt } from '../given-files';
import { nodePool } from '../node/pool';
import { readPlugins } from '../plugins';
import { alignColumns } from '../table';
import { print, warn } from '../terminal';
import { openTrained } from '../trained-folder';

interface PredictFlags extends Pick<Query, 'subject' | 'relation' | 'object' | 'time' | 'text' | 'task'> {
  run?: string;
  picture?: string;
  queries?: string[];
  top?: number;
  json?: boolean;
  data?: string[];
  plugin?: string[];
}

/** A table for each kind of answer. An answer's evidence runs on over the next rows. */
function inWords({ asked, answers }: Prediction): string {
  const tables = [...new Set(answers.map(kindOf))].map((kind) => {
    const own = answers.filter((answer) => kind in answer);
    const rows = own.flatMap((answer) => {
      const [first = '', ...others] = (answer.evidence ?? []).map(eventInWords);
      const value = Number(answer.probability ?? answer.similarity).toFixed(3);
      return [[String(answer[kind]), value, first], ...others.map((event) => ['', '', event])];
    });
    const value = 'similarity' in own[0] ? 'similarity' : 'probability';
    return alignColumns([[kind, value, own[0].evidence ? 'past events' : ''], ...rows]);
  });
  return [asked, ...tables].join('\n\n');
}

export async function predict(path: string, flags: PredictFlags): Promise<void> {
  const { subject, relation, object, time, text, task, picture, top, json } = flags;
  const paths = flags.queries ?? (picture === undefined ? [] : [picture]);
  if ([flags.queries, picture, subject ?? relation ?? object ?? text].filter((way) => way !== undefined).length !== 1)
    throw new InputError(
      'Ask in one way: a graph with --relation and --subject or --object, a text with --text, a picture with --picture, or any model with --queries and a file, as rows of numbers need.',
    );
  const trained = await openTrained(path, flags.data, '--data');
  const spec = await chooseRun(trained, flags.run, warn);
  const { plugins, pluginPaths } = await readPlugins(flags.plugin ?? []);
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const given =
    paths.length > 0 ? await readQueries(files, spec, trained.dataset) : [{ subject, relation, object, text }];
  const queries = given.map((query: Query) => ({ ...query, time: query.time || time, task: query.task || task }));

  const pool = nodePool(1, 'wasm', pluginPaths);
  const predictions = await askerOf(trained, spec, pool, plugins)
    .then((ask) => ask(queries, top))
    .finally(() => pool.close());
  for (const notice of new Set(predictions.flatMap(({ notices }) => notices))) warn(notice);
  const answers = predictions.map((prediction) => prediction.answers);
  if (json) print(JSON.stringify(flags.queries ? answers : answers[0], null, 2));
  else
    print(
      flags.queries ? answersCsv(queries, predictions).trimEnd().replaceAll('\r\n', '\n') : inWords(predictions[0]),
    );
}
