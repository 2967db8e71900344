// The library's `load`, `predict` and `update`, apart from what differs between Node and a page.
import { z } from 'zod';
import { InputError } from '../core/errors';
import type { Prediction } from '../core/prediction';
import type { Dataset } from '../datasets/dataset';
import { validated } from '../experiment/json-file';
import { changesBy } from '../results/update';
import { asOptions, checkOptions, modelsOf, trainOn, type Platform } from './run';
import { askerOf, chooseRun, resolveUpdate, type TrainedExperiment } from './trained';
import type {
  LoadedModel,
  LoadOptions,
  Question,
  Results,
  RunOptions,
  UpdateOptions,
  UpdateResults,
  UsingModels,
} from './types';

interface Environment {
  platformFor(options: RunOptions): Promise<Platform>;
  /** Opens a folder of results. `data` is where its data is now, and `option` what gave that. */
  open(path: string, data: LoadOptions['data'], option: string, out?: string): Promise<TrainedExperiment>;
}

const [text, file] = [z.string(), z.union([z.string(), z.instanceof(File)])];
const [value, files] = [z.union([text, z.number()]), z.array(file).min(1)];
const questionFields = z
  .strictObject({
    ...{ subject: text, relation: text, object: text, time: value, text, task: value, picture: file },
    values: z.record(text, z.number()),
    top: z.int().min(1),
  })
  .partial();
const loadFields = z.strictObject({ run: text, data: files, plugins: z.array(z.unknown()) }).partial();
const updateFields = z.looseObject({
  data: files,
  run: text.optional(),
  earlierData: files.optional(),
  from: text.optional(),
  to: text.optional(),
});
const UPDATE_OPTIONS = 'data from to run earlierData plugins out jobs backend signal onProgress'.split(' ');

async function trainedFrom(
  { open }: Environment,
  from: string | Results,
  ...rest: [data: LoadOptions['data'], option: string, out?: string]
): Promise<TrainedExperiment & Pick<RunOptions, 'plugins'>> {
  const trained = typeof from === 'string' ? await open(from, ...rest) : modelsOf.get(from);
  if (!trained) throw new InputError('Give a folder of results, or the very object that run or update returned.');
  return trained;
}

async function loadIn(environment: Environment, from: string | Results, options: LoadOptions): Promise<LoadedModel> {
  asOptions(() => validated(loadFields, options, Infinity), 'load');
  const trained = await trainedFrom(environment, from, options.data, 'data');
  const platform = await environment.platformFor({ plugins: options.plugins ?? trained.plugins });
  const notices: string[] = [];
  const [spec, pool] = [await chooseRun(trained, options.run, (notice) => notices.push(notice)), platform.startPool(1)];
  const ask = await askerOf(trained, spec, pool, platform.plugins);
  return {
    run: spec.id,
    close: () => pool.close(),
    async predict(question) {
      const { picture, top, ...query } = asOptions(() => validated(questionFields, question, Infinity), 'predict');
      const [pictured] = picture
        ? await (await import('../labs/readers')).readQueries(await platform.filesOf([picture]), spec, trained.dataset)
        : [];
      const [prediction] = await ask([{ ...query, ...pictured }], top);
      return { ...prediction, notices: [...notices, ...prediction.notices] };
    },
  };
}

async function predictIn(
  environment: Environment,
  from: string | Results,
  { run, data, plugins, ...question }: Question & LoadOptions,
): Promise<Prediction> {
  const model = await loadIn(environment, from, { run, data, plugins });
  return model.predict(question).finally(() => model.close());
}

async function updateIn(
  environment: Environment,
  from: string | Results,
  given: UpdateOptions,
): Promise<UpdateResults> {
  asOptions(() => validated(updateFields, given, Infinity), 'update');
  checkOptions(given, 'update');
  const stray = Object.keys(given).find((key) => !UPDATE_OPTIONS.includes(key));
  if (stray) throw new InputError(`update has no option ${stray}. The model's own settings hold.`);
  const trained = await trainedFrom(environment, from, given.earlierData, 'earlierData', given.out);
  const options = { ...given, plugins: given.plugins ?? trained.plugins };
  const platform = await environment.platformFor(options);
  const read = async (learned: Dataset): Promise<Dataset> =>
    (await import('../labs/readers')).readUpdate(
      await platform.filesOf(given.data),
      { options: { from: given.from, to: given.to } },
      learned,
    );
  const { results, records } = await trainOn(platform, options, (say) =>
    resolveUpdate(trained, { run: given.run, plugins: platform.plugins, read, say }),
  );
  return Object.assign(results, { changes: changesBy(records) });
}

export const modelsIn = (environment: Environment): UsingModels => ({
  load: (from, options = {}) => loadIn(environment, from, options),
  predict: (from, question) => predictIn(environment, from, question),
  update: (from, options) => updateIn(environment, from, options),
});
