// Puts an experiment's finished runs to use: asks one of them, or has them learn an update.
import { InputError, quoted } from '../core/errors';
import type { Prediction, Query, TrainedModel } from '../core/prediction';
import { count } from '../core/text';
import type { Dataset } from '../datasets/dataset';
import { onDataset, withoutUnusedPlugins, type Experiment } from '../experiment/experiment';
import { labOf } from '../experiment/labs';
import { digestOf, type Plugin } from '../experiment/plugins/plugin';
import { codeOf, expand, runKey, withoutMethods, type RunSpec } from '../experiment/runs';
import { strategyOfRun } from '../experiment/strategies';
import { pointOf } from '../experiment/sweep-design';
import { listed } from '../io/file-names';
import type { RunStore } from '../persistence/run-store';
import type { Checkpoint, RunRecord } from '../results/record';
import { figureOf, mainMetric } from '../results/series';
import type { TrainingPool } from '../runtime/training-pool';
import { validationName } from '../training/measure';
import { stateToUpdate } from '../training/update';
import type { Resolved } from './resolve';
import type { RunContext } from './train';

export interface TrainedExperiment {
  experiment: Experiment;
  dataset?: Dataset;
  /** By run id. */
  runs: RunStore;
}

export const USUAL_TOP = 10;

function runNamed(experiment: Experiment, id: string): RunSpec {
  const specs = expand(experiment);
  const spec = specs.find((each) => each.id === id);
  if (!spec)
    throw new InputError(`There is no run ${quoted(id)}. The runs are ${listed(specs.map((each) => each.id))}.`);
  return spec;
}

/** The run of that id. Without one, the finished run that is best on validation. */
export async function chooseRun(
  { experiment, runs }: TrainedExperiment,
  id: string | undefined,
  say: (message: string) => void,
): Promise<RunSpec> {
  const [specs, finished] = [id === undefined ? expand(experiment) : [runNamed(experiment, id)], [] as RunRecord[]];
  for (const spec of specs)
    finished.push(...[await runs.finished(spec.id)].flatMap((record) => (record ? { ...record, spec } : [])));
  if (finished.length === 0)
    throw new InputError(`${id ?? 'Its training'} has not finished, so there is no model yet.`);
  const score = (record: RunRecord): number =>
    figureOf([record], validationName(mainMetric([record])), 'average')?.mean ?? -Infinity;
  const { spec } = finished.reduce((best, record) => (score(best) >= score(record) ? best : record));
  if (specs.length > 1) say(`Asking ${spec.id}, the best on validation of ${count(finished.length, 'finished run')}.`);
  return spec;
}

/** A method may give a classifier masks or prototypes. A plug-in's hooks are not known here. */
export const needsMoreThanWeights = (spec: RunSpec): boolean =>
  Boolean(labOf(spec).offers?.(spec.settings).includes('inputs')) &&
  strategyOfRun(spec).methods.some(({ vary, digest }) => digest ?? vary);

/** `name` is the run's in the store. Returns undefined if not all of the model was kept. */
export async function storedModel(runs: RunStore, name: string, spec: RunSpec): Promise<TrainedModel | undefined> {
  const { weights, ending } = await runs.model(name);
  if (!weights || (!ending && needsMoreThanWeights(spec))) return undefined;
  return { weights, masks: ending?.masks, prototypes: ending?.prototypes };
}

/** The code that results carry is never run. */
function checkGiven(specs: RunSpec[], plugins: Plugin[]): void {
  const needed = specs.flatMap(codeOf).find((code) => !plugins.some((given) => digestOf(given) === digestOf(code)));
  if (needed && !needed.source) throw new InputError(`${needed.name} was run elsewhere, so its model is not here.`);
  if (needed)
    throw new InputError(
      `This needs the plug-in ${needed.name} as it was in training, and the code in a folder is never run. If you trust it, give its file with --plugin.`,
    );
}

export async function askerOf(
  { runs, dataset }: TrainedExperiment,
  spec: RunSpec,
  pool: TrainingPool,
  plugins: Plugin[],
): Promise<(queries: Query[], top?: number) => Promise<Prediction[]>> {
  checkGiven([withoutMethods(spec)], plugins);
  const model = await storedModel(runs, spec.id, spec);
  if (!model)
    throw new InputError(`The weights of ${spec.id} were not kept. Train it again, in an experiment of its own.`);
  return (queries, top = USUAL_TOP) => pool.predict(spec, model, queries, top, dataset);
}

export function learnedBy({ dataset }: Pick<TrainedExperiment, 'dataset'>): Dataset {
  if (dataset) return dataset;
  throw new InputError('This model learned simulated data, so it has no next part to learn. Train one on a dataset.');
}

/** The same runs, or the one of `id`, on a dataset that has one more update. */
export function updatedExperiment(experiment: Experiment, updated: Dataset, id?: string): Experiment {
  const spec = id === undefined ? undefined : runNamed(experiment, id);
  const { data: _, study: __, ...chosen } = spec ? { ...pointOf(experiment, spec), seeds: [spec.seed] } : experiment;
  // A calendar or periods that the first run did without must not come in now.
  const { data } = onDataset(chosen, updated);
  return withoutUnusedPlugins({ ...chosen, data });
}

/** The run of an experiment that an updated one goes on from. */
export function runBefore(experiment: Experiment, updated: RunSpec): RunSpec {
  const key = updated.strategy + runKey({ ...updated, data: experiment.data?.checksum });
  return expand(experiment).find((spec) => spec.strategy + runKey(spec) === key) as RunSpec;
}

/** Where a finished run's update starts. Without it, training from the start gives the same result. */
export async function checkpointAfter(runs: RunStore, name: string): Promise<Checkpoint | undefined> {
  const [record, { weights, ending }] = [await runs.finished(name), await runs.model(name)];
  if (!record || !weights || !ending?.carried) return undefined;
  const backends = record.outline?.backend.split('+');
  return { saved: stateToUpdate(record, weights, ending.carried), seconds: record.seconds, backends };
}

const startingFrom =
  ({ experiment, runs }: TrainedExperiment, say: (message: string) => void) =>
  async (spec: RunSpec): Promise<Checkpoint | undefined> => {
    const start = await checkpointAfter(runs, runBefore(experiment, spec).id);
    if (!start) say(`${spec.id}: its last state was not kept, so the earlier tasks are learned again first.`);
    return start;
  };

/** Refuses to update what has not been learned yet. */
async function checkFinished({ experiment, runs }: TrainedExperiment, id?: string): Promise<void> {
  const finished = await runs.keys('record');
  const open = (id === undefined ? expand(experiment) : [runNamed(experiment, id)]).find(
    (spec) => !finished.has(spec.id),
  );
  if (open) throw new InputError(`${open.id} has not finished. Finish it first, or choose a run that has.`);
}

export interface UpdateRequest {
  /** The one run to update, if not all. */
  run?: string;
  plugins: Plugin[];
  /** Gives the dataset with the new files as its next update. */
  read(learned: Dataset): Promise<Dataset>;
  say(message: string): void;
}

/** What to train for an update. The earlier runs are only read, so they stay whole whatever becomes of it. */
export async function resolveUpdate(
  trained: TrainedExperiment,
  request: UpdateRequest,
): Promise<Resolved & Pick<RunContext, 'startOf'>> {
  await checkFinished(trained, request.run);
  const dataset = await request.read(learnedBy(trained));
  const experiment = updatedExperiment(trained.experiment, dataset, request.run);
  checkGiven(expand(experiment), request.plugins);
  return { experiment, dataset, startOf: startingFrom(trained, request.say) };
}
