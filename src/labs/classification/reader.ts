import { tally } from '../../core/arrays';
import { InputError } from '../../core/errors';
import { valuesFor, type SettingValues } from '../../core/settings';
import { busiestOf, overlapOf, sizesOf, type Profile } from '../../datasets/profile';
import type { Reader } from '../../datasets/read';
import { ignoredNotice } from '../../io/file-names';
import type { ReadRequest } from '../../io/options';
import type { Source } from '../../io/sources';
import { checksumOf, ROLES, type LabelledDataset } from './data/dataset';
import { idxFrom } from './data/read/idx';
import { picturesFrom } from './data/read/picture-folders';
import { queriesFrom } from './data/read/queries';
import { tablesFrom } from './data/read/table';
import { simulate } from './data/simulated';
import { buildStream, streamSettings } from './data/stream';
import { asUpdateOf, withUpdatedRows } from './data/updates';

function profile(dataset: LabelledDataset, settings: SettingValues): Profile {
  const cut = valuesFor(streamSettings, settings);
  const { tasks, notices, rowOf } = buildStream(dataset, cut, 0);
  const { labels, classes } = withUpdatedRows(dataset);
  const counts = [...tally(labels)].map(([label, examples]): [string, number] => [classes[label], examples]);
  const split = dataset.tasks ? 'by its task column' : 'some classes to each task';
  return {
    tasks: sizesOf(tasks),
    overlaps: { classes: overlapOf(tasks, (id) => [labels[rowOf(id)]]) },
    busiest: { kind: 'Largest classes', counts: busiestOf(counts) },
    notices,
    cut: cut.stream === 'split' ? split : `all the classes in each task, ${cut.stream}`,
  };
}

async function read(
  sources: Source[],
  request: ReadRequest,
  learned?: LabelledDataset,
): Promise<LabelledDataset | undefined> {
  const formats = request.options.columns?.label ? [tablesFrom] : [idxFrom, picturesFrom, tablesFrom];
  for (const format of formats) {
    const found = await format(sources, request, learned);
    if (!found) continue;
    if (request.options.from || request.options.to)
      throw new InputError('Labelled examples have no times, so they take no range.');
    const { used, notices = [], ...contents } = found;
    const isUsed = new Set(used);
    const ignored = ignoredNotice(sources.filter((source) => !isUsed.has(source)).map(({ label }) => label));
    return {
      kind: 'classification',
      duplicates: 0,
      skipped: 0,
      ...contents,
      checksum: checksumOf(contents),
      notices: [...notices, ...ignored],
    };
  }
  return undefined;
}

async function readUpdate(sources: Source[], request: ReadRequest, learned: LabelledDataset): Promise<LabelledDataset> {
  const update = await read(sources, request, learned);
  if (!update) throw new InputError('These files hold no labelled examples.');
  return asUpdateOf(learned, update);
}

export default {
  roles: ROLES,
  read: (sources, request) => read(sources, request),
  readUpdate,
  readQueries: (sources, learned, settings) => queriesFrom(sources, learned ?? simulate(settings)),
  profile,
} satisfies Reader<LabelledDataset>;
