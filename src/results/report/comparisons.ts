// Sorts the runs of several folders into groups that may share a table, and names each group and row.
import { groupBy } from '../../core/arrays';
import type { SettingValues } from '../../core/settings';
import { simulatedNameOf, type Experiment } from '../../experiment/experiment';
import type { Lab } from '../../experiment/lab';
import { labOf } from '../../experiment/labs';
import { codeInWords } from '../../experiment/runs';
import { settingsOf } from '../../experiment/settings';
import { strategyOfRun, type Strategy } from '../../experiment/strategies';
import { SLIDERS } from '../../methods/shared/settings';
import { validationName } from '../../training/measure';
import { isFinished, type RunRecord } from '../record';
import { figureOf, groupIntoSeries, mainMetric, type Series } from '../series';
import { areComparable, bestByValidation } from '../sweep';

/** A folder of results, with a record for each run of its experiment, finished or not. */
export interface Folder {
  path: string;
  experiment: Experiment;
  version: string;
  records: RunRecord[];
}

/** A strategy at a point of the grid. */
export interface ReportRow {
  label: string;
  strategy: Strategy;
  /** Finished runs, one for each seed. */
  series: Series;
  /** Of its strategy's several rows, it has the best validation score. */
  isChosen: boolean;
}

/** Rows that are scored on the same examples in the same way. */
export interface Comparison {
  lab: Lab;
  /** The data and how it was scored. */
  title: string;
  folders: Folder[];
  rows: ReportRow[];
  /** How many distinct runs the folders' experiments have, finished or not. */
  planned: number;
  /** How many runs have other scores in a later folder than in the first, which is the one that counts. */
  conflicts: number;
}

type FolderRecord = RunRecord & { folder: Folder };

/** The settings that have several values among those who read them. */
function differingKeys(all: SettingValues[]): string[] {
  const keys = new Set(all.flatMap((settings) => Object.keys(settings)));
  return [...keys].filter((key) => new Set(all.flatMap((settings) => settings[key] ?? [])).size > 1);
}

function settingsInWords(lab: Lab, settings: SettingValues, keys: string[]): string[] {
  return [...new Set(keys)]
    .filter((key) => key in settings)
    .map((key) => `${settingsOf(lab)[key]?.label ?? key} = ${settings[key] === '' ? 'not set' : settings[key]}`);
}

const withDetails = (name: string, details: string[]): string =>
  details.length > 0 ? `${name} (${details.join(', ')})` : name;

function rowsOf(lab: Lab, all: FolderRecord[][]): ReportRow[] {
  const rows = all.map((series) => {
    const [{ spec, folder }] = series;
    const strategy = strategyOfRun(spec);
    // These follow from being an untrained model, and would mark every other row as differing from it.
    const implied = strategy.baseline ? ['epochs', 'curvePoints', lab.modelKey] : [];
    const settings = Object.fromEntries(Object.entries(spec.settings).filter(([key]) => !implied.includes(key)));
    return { strategy, series, settings, folder };
  });
  const keys = [...SLIDERS, ...differingKeys(rows.map(({ settings }) => settings))];
  const details = rows.map(({ settings, series: [{ spec }] }) => {
    const code = codeInWords(spec);
    const isRevised = all.some(
      ([other]) => other.spec.strategy === spec.strategy && codeInWords(other.spec).join() !== code.join(),
    );
    return [...settingsInWords(labOf(spec), settings, keys), ...(isRevised ? code : [])];
  });
  const labels = rows.map(({ strategy }, i) => withDetails(strategy.title, details[i]));
  return rows.map(({ strategy, series, folder }, i) => {
    // Two strategies may have the same title.
    const isUnique = labels.indexOf(labels[i]) === labels.lastIndexOf(labels[i]);
    const more = isUnique ? [] : [`${strategy.name} in ${folder.path}`];
    const grid = all.filter(([{ spec }]) => spec.strategy === strategy.name);
    const isValidated = grid.every((each) => figureOf(each, validationName(mainMetric(each)), 'average'));
    const isChosen = grid.length > 1 && isValidated && bestByValidation(grid) === series;
    const marks = [...details[i], ...more, ...(isChosen ? ['best on validation'] : [])];
    return { label: withDetails(strategy.title, marks), strategy, series, isChosen };
  });
}

/** The settings that decide a run's tasks or how they are scored. */
function scoringSettings({ spec }: RunRecord): SettingValues {
  const lab = labOf(spec);
  const decides = (key: string): boolean =>
    key in lab.dataSettings(!spec.data) ||
    lab.scoringKey?.(spec.settings) !== lab.scoringKey?.({ ...spec.settings, [key]: '' });
  return Object.fromEntries(Object.entries(spec.settings).filter(([key]) => decides(key)));
}

const dataNameOf = ({ folder, spec }: FolderRecord): string => folder.experiment.data?.name ?? simulatedNameOf(spec);

/** It says how these runs differ from the others on data of that name. `firsts` has a run of each comparison. */
function titleOf(runs: FolderRecord[], firsts: FolderRecord[]): string {
  const [{ spec, folder }] = runs;
  const [lab, name] = [labOf(spec), dataNameOf(runs[0])];
  const namesakes = firsts.filter((other) => other.spec.lab === lab.name && dataNameOf(other) === name);
  const { key: headline, inWords } = lab.headlineSetting;
  const deciding = namesakes.flatMap((other) => Object.keys(scoringSettings(other)));
  const keys = differingKeys(namesakes.map((other) => other.spec.settings));
  return withDetails(name, [
    ...(spec.data || /simulated/i.test(name) ? [] : ['simulated data']),
    inWords([...new Set(runs.map((run) => run.spec.settings[headline]))]),
    ...settingsInWords(
      lab,
      spec.settings,
      keys.filter((key) => key !== headline && deciding.includes(key)),
    ),
    ...(spec.data && namesakes.some((other) => other.spec.data !== spec.data)
      ? [`checksum ${spec.data.slice(0, 8)}`]
      : []),
    ...(namesakes.some((other) => other.folder.version !== folder.version) ? [`version ${folder.version}`] : []),
  ]);
}

/** Another version of the lab may make other tasks from the same settings, so versions are kept apart too. */
function comparableGroups(records: FolderRecord[]): FolderRecord[][] {
  return groupBy(records, ({ spec, folder }) => `${labOf(spec).name} ${folder.version}`).flatMap((ofVersion) => {
    const groups: FolderRecord[][] = [];
    for (const series of groupIntoSeries(ofVersion) as FolderRecord[][]) {
      const group = groups.find((other) => areComparable([other, series]));
      if (group) group.push(...series);
      else groups.push(series);
    }
    return groups;
  });
}

const haveOtherScores = (copies: RunRecord[]): boolean =>
  new Set(copies.map(({ cells }) => JSON.stringify(cells))).size > 1;

/** In the order of the folders and their runs. A row or comparison with no finished run is left out. */
export function comparisonsOf(folders: Folder[]): Comparison[] {
  const records = folders.flatMap((folder) => folder.records.map((record) => ({ ...record, folder })));
  const groups = comparableGroups(records).filter((group) => group.some(isFinished));
  const firsts = groups.map(([first]) => first);
  return groups.map((group) => {
    const lab = labOf(group[0].spec);
    // For each row and seed, the finished copies of that run.
    const copies = (groupIntoSeries(group) as FolderRecord[][]).map((series) =>
      groupBy(series, ({ spec }) => String(spec.seed)).map((same) => same.filter(isFinished)),
    );
    const all = copies.map((row) => row.flatMap((same) => same.slice(0, 1))).filter((series) => series.length > 0);
    return {
      lab,
      title: titleOf(all.flat(), firsts),
      folders: [...new Set(group.map(({ folder }) => folder))],
      rows: rowsOf(lab, all),
      planned: copies.flat().length,
      conflicts: copies.flat().filter(haveOtherScores).length,
    };
  });
}
