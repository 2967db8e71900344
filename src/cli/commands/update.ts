import type { Dataset } from '../../datasets/dataset';
import { resolveUpdate } from '../../library/trained';
import { dataNotices } from '../../results/outline';
import { CHANGE_COLUMNS, changeCells } from '../../results/update';
import { optionsFrom, readUpdateOf, type ReadingFlags } from '../data';
import { readPlugins } from '../plugins';
import { runExperiment, type FolderOptions } from '../run-experiment';
import { alignColumns } from '../table';
import { print, warn } from '../terminal';
import { checkIsOther, openTrained } from '../trained-folder';

interface UpdateFlags extends ReadingFlags, FolderOptions {
  run?: string;
  data: string[];
  earlierData?: string[];
  plugin?: string[];
}

export async function update(path: string, flags: UpdateFlags): Promise<void> {
  checkIsOther(path, flags.out);
  const trained = await openTrained(path, flags.earlierData, '--earlier-data');
  const { plugins, pluginPaths } = await readPlugins(flags.plugin ?? []);
  const read = (learned: Dataset): Promise<Dataset> => readUpdateOf(learned, flags.data, optionsFrom(flags));
  const { startOf, ...resolved } = await resolveUpdate(trained, { run: flags.run, plugins, read, say: warn });
  const { records, failure } = await runExperiment({ ...resolved, pluginPaths }, { ...flags, startOf });
  const table = alignColumns([CHANGE_COLUMNS, ...changeCells(records)]);
  print(['What was gained and lost, on test examples', table, ...dataNotices(records)].join('\n'));
  warn(`The results are in ${flags.out}.`);
  if (failure) throw failure;
}
