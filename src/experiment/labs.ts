import { ensure } from '../core/arrays';
// The labs that are registered. src/labs/index.ts adds those in its list.
import { InputError, quoted } from '../core/errors';
import { cached, Registry } from '../core/registry';
import type { Dataset, DatasetFacts } from '../datasets/dataset';
import type { DatasetKind, Lab, Preset } from './lab';
import { extended } from './plugins/extend';
import { keyOf, type Owner } from './plugins/plugin';

export const labs = new Registry<Lab>('lab');

const withPlugins = cached<Map<string, Lab>, Lab>(() => new Map());

/** The lab that an experiment, run or preset names, with its plug-ins. If it names none, the first lab. */
export function labOf({ lab = labs.all[0].name, plugins }: Owner): Lab {
  const found = labs.find(lab);
  if (!found)
    throw new InputError(`There is no lab ${quoted(lab)}. Choose from ${labs.all.map(({ name }) => name).join(', ')}.`);
  if (!plugins?.length) return found;
  return ensure(withPlugins(found), keyOf(plugins), () => extended(found, plugins, labs.all));
}

export const nounOf = ({ noun = 'event' }: Lab): string => noun;

/** The presets of all the labs. */
export const presets = cached((): Record<string, Preset & { lab: string }> =>
  Object.fromEntries(
    labs.all.flatMap((lab) =>
      Object.entries(lab.presets).map(([name, preset]) => [name, { ...preset, lab: lab.name }]),
    ),
  ),
);

export function datasetKindOf({ kind }: Pick<Dataset, 'kind'>): DatasetKind {
  const { datasets } = labOf({ lab: kind });
  if (!datasets) throw new InputError(`The ${kind} lab has only simulated data.`);
  return datasets;
}

export function factsOf(dataset: Dataset): DatasetFacts {
  const { kind, name, duplicates, skipped, checksum, notices, skips, readAs, catalogue, calendar } = dataset;
  const rest = { duplicates, skipped, checksum, notices, skips, readAs, catalogue, calendar };
  const { facts } = datasetKindOf(dataset);
  const later = dataset.updates?.map((update) => ({ name: update.name, events: facts(update).events }));
  return { kind, name, ...facts(dataset), ...rest, ...(later && { later }) };
}

/** The preset that a lab suggests for this very dataset, if it has one. */
export const ownPresetFor = (facts: DatasetFacts): string | undefined => datasetKindOf(facts).presetFor?.(facts);

export const presetFor = (facts: DatasetFacts): string =>
  ownPresetFor(facts) ?? labOf({ lab: facts.kind }).firstPreset.real;

/** Returns the dataset under its recorded name if it has the recorded contents, and else undefined. */
export function asRecorded(dataset: Dataset, recorded: { name: string; checksum: string }): Dataset | undefined {
  if (dataset.checksum === recorded.checksum) return dataset;
  return dataset.updates ? undefined : datasetKindOf(dataset).asRecorded?.(dataset, recorded);
}
