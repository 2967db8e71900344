import type { Ids } from '../core/arrays';
import type { Flat, Ranks, Task } from '../core/learner';
import type { Predictor } from '../core/prediction';
import type { NumberSetting, Settings, SettingValues, Value } from '../core/settings';
import type { Work } from '../core/work';
import type { CatalogueGroup } from '../datasets/catalogue-entry';
import type { Dataset, DatasetFacts } from '../datasets/dataset';
import type { CsvTable } from '../io/to-csv';
import type { KnownMethod } from '../methods';
import type { Host } from '../pretrained/host';
import type { Need } from '../training/method';
import type { Run } from '../training/run';
import { Memo } from './memo';
import type { ModelDescription } from './plugins/plugin';
// What a lab is. docs/extending.md shows how to add one.

/** What a run learns from and with. */
export interface Problem extends Pick<Run, 'learner' | 'triples' | 'pretraining' | 'downstream' | 'forecasts'> {
  stream: {
    tasks: (Task & { domain?: string; about?: string })[];
    /** How many events the dataset has, used or not. */
    totalEvents: number;
    /** How many of them are in no task, and are only forecast. */
    laterEvents?: number;
    notices: string[];
    /** What guessing scores, if that depends on the settings. */
    chance?: number;
  };
}

/** What a worker keeps from one problem to the next. */
export interface Workspace {
  host: Host;
  memo: Memo;
}

export interface Preset {
  summary: string;
  /** The catalogue's datasets that it is meant for. Without any, it runs on the simulated data. */
  data?: string[];
  strategies: string[];
  settings: SettingValues;
}

/** A step to time on the user's machine. It needs nothing downloaded. */
export interface SpeedCase {
  name: string;
  preset: string;
  settings?: SettingValues;
  dataset?: () => Dataset;
}

/** An untrained model that is listed among the strategies. Its name is a value of the lab's `modelKey`. */
export type Baseline = Record<'name' | 'title' | 'summary', string>;

/** The runs of a study. `Study`, in src/results, adds how they are analysed. */
export interface StudyDesign {
  title: string;
  /** What the paper found. */
  summary: string;
  /** Whether it is this lab's own question. Its summary and claims are then no paper's. */
  isOurs?: boolean;
  strategies: string[];
  /** The settings that it fixes or varies. */
  settings?: Record<string, Value | Value[]>;
  /** More that it varies, given the mean number of training events in a task. */
  grid?(taskSize: number): Record<string, Value[]>;
}

/** What the page and the command need to know of a lab's datasets, besides how its reader.ts reads them. */
export interface DatasetKind<Own extends Dataset = Dataset, Facts = unknown> {
  /** The columns that a person can choose, and those that are needed: one of each inner list. */
  columns: { roles: readonly string[]; needed: string[][]; mayLackHeader?: boolean };
  catalogue?: CatalogueGroup[];
  facts(dataset: Own): Facts & { events: number };
  /** What follows the number of events: in a short message, and in a list. */
  describe(facts: Facts & DatasetFacts): { brief: string; details: string[] };
  /** What a model would learn from it, and from how many events, with an example. */
  whatIsLearned?(dataset: Own): string;
  /** Why a dataset may have another checksum than the one that a link names. */
  mismatchReason: string;
  /** The preset that suits a dataset, if not the lab's `firstPreset.real`. */
  presetFor?(facts: Facts & DatasetFacts): string;
  /** The values that a dataset gives to some settings, in an experiment that has these. */
  settingsFrom?(dataset: Own, settings: Record<string, Value[]>): SettingValues;
  /** Refuses one that cannot be trained on. */
  check?(dataset: Own): void;
  /** The dataset that an experiment recorded, if this one has the same rows under another checksum. */
  asRecorded?(dataset: Own, recorded: { name: string; checksum: string }): Own | undefined;
}

/** A kind of data, with its models and scores. It is the default export of the lab's index.ts. */
export interface Lab<Own extends Dataset = Dataset, OwnProblem extends Problem = Problem> {
  name: string;
  title: string;
  simulatedName: string;
  /** For several simulated datasets: the setting whose choices they are, and the preset that suits each. */
  simulations?: { key: string; presets: Record<string, string> };
  /** What the page calls one of its examples, if not an event. */
  noun?: string;
  /** Without it, the lab has only its simulated data. */
  datasets?: DatasetKind<Own>;

  /** Each metric, with its wording. */
  metrics: Record<string, string>;
  /** Those that have validation scores and curves, and that tables show. */
  watched: string[];
  /** Those that only some settings give. */
  optionalMetrics?: string[];
  /** What is measured beside the metrics, and is no score. */
  diagnostics?: string[];
  /** For a lab that forecasts: whether a run does, and the metrics of its table with their short names, the main one first. */
  forecasts?: { areMade(settings: SettingValues): boolean; columns: Record<string, string> };
  /** What guessing scores, where that is far from 0. */
  chance?: number;
  /** The titles of its downstream tests. */
  tests?: Record<string, string>;
  /** The titles of its own side panels, besides the first. Its `LabViews` have a panel of each name. */
  panels?: Record<string, string>;
  /** Whether its panels follow the weights within a task too. */
  hasLivePanels?: boolean;
  /** The functions that it adds to lessons' formulas. Its probe `measure` computes them. */
  measures?: string[];

  presets: Record<string, Preset>;
  /** The presets to start from on the simulated data and on a real dataset. */
  firstPreset: { simulated: string; real: string };
  speedCases?: SpeedCase[];
  /** Without a `paper`, each study names its own. */
  studies?: { paper?: string; seeds: number[]; designs: Record<string, StudyDesign> };

  dataSettings(simulated: boolean): Settings;
  /** The setting whose value decides which other settings a model reads. */
  modelKey: string;
  /** For a lab that takes models from plug-ins: the built-in ones' names, and this lab with more. */
  models?: { names: string[]; adding(models: ModelDescription[]): Lab };
  /** The methods of an experiment's plug-ins. Only a lab that `labOf` gives has them. */
  pluginMethods?: KnownMethod[];
  /** Those that one model reads; without one, those of them all. */
  modelSettings(model?: Value): Settings;
  /** The setting that every export and title names, since scores that differ in it are easily confused. */
  headlineSetting: { key: string; inWords(values: Value[]): string };
  /** Those that stand beside the sliders, and stay when the dataset changes. */
  mainSettings?: string[];
  /** The settings of methods that mean nothing here. */
  ignores?: string[];
  /** Other stops and sweeps for the settings of methods, where the usual ones do not suit. */
  ranges?: Record<string, Pick<NumberSetting, 'stops' | 'sweep'>>;
  /** What its methods may need: with these settings, or else with some. */
  offers?(settings?: SettingValues): Need[];
  /** What exports call its Fisher information, if its Learner computes that itself. */
  fisherEstimator?: string;
  baselines?(): Baseline[];
  /** Refuses values that do not go together. */
  check?(settings: SettingValues): void;
  /** Runs on the same data compare only if this is the same for them. */
  scoringKey?(settings: SettingValues): string;
  /** Whether a run with these settings needs a pretrained model. */
  mayDownload?(settings: SettingValues, dataset?: Own): boolean;
  /** What to lower, when a run's weights or its batches do not fit in memory. */
  settingsToLower(culprit: 'weights' | 'batch' | 'scoring'): string;

  /** How many tasks there may be, judged before the data is read. */
  mostTasks(settings: SettingValues, simulated: boolean): number;
  /** The mean number of training events in a task, for a study that has a `grid`. */
  taskSize?(dataset: Own | undefined, settings: SettingValues, seed: number): number;
  /** Whether the seed decides the order of the tasks. */
  shufflesTasks?: boolean;
  /** The tasks' names, cut to fit an axis. Without it, they are numbered. */
  axisNames?(names: string[]): string[];
  /** A task's name as it reads in a sentence. `task` counts from 1. */
  briefName?(name: string, task: number): string;

  simulate(settings: SettingValues): Pick<Own, 'checksum'>;
  /** With no dataset, it is on the simulated data. */
  createProblem(
    dataset: Own | undefined,
    settings: SettingValues,
    seed: number,
    workspace: Workspace,
  ): Work<OwnProblem>;

  /** What answers `predict`. */
  predictor?: Predictor<OwnProblem>;

  /** What `--export` can write. */
  exports?: {
    splits?(problem: OwnProblem): CsvTable;
    embeddings?(problem: OwnProblem, weights: Flat): Promise<CsvTable>;
    ranks?(problem: OwnProblem, weights: Flat, ids: Ids): Work<Ranks>;
    /** What is needed to use the weights, such as the names of their rows. Each value is written as JSON. */
    modelMetadata?(problem: OwnProblem): Record<string, unknown>;
  };
}
