import type { Method } from '../continual/method';
import type { Run } from '../continual/run';
import type { Learner, Task } from '../core/learner';
import type { Settings, SettingValues, Value } from '../core/settings';
import type { Work } from '../core/work';
import type { Dataset } from '../data/dataset';
import type { Host } from '../models/pretrained/host';
import type { Memo } from './memo';

export type LabName = Dataset['kind'];

/** What a run learns from and with. */
export interface Problem extends Pick<Run, 'triples' | 'pretraining' | 'examine'> {
  stream: {
    tasks: (Task & { domain?: string; about?: string })[];
    /** How many events the dataset has, used or not. */
    totalEvents: number;
    notices: string[];
  };
  learner: Learner;
}

/** What a worker keeps from one problem to the next. */
export interface Workspace {
  host: Host;
  memo: Memo;
}

/** A kind of data, with its models and scores. The loop, the workers and the plots know a lab only through this. */
export interface Lab {
  name: LabName;
  title: string;
  paper: string;
  /** Each metric, with its wording. */
  metrics: Record<string, string>;
  /** Those that have validation scores and curves, and that tables show. */
  watched: string[];
  /** Those of the metrics that are of a part of the test events, and that only some settings give. */
  splits?: string[];
  /** What guessing scores, where that is far from 0. */
  chance?: number;
  simulatedName: string;
  /** The presets to start from on the simulated world and on a real dataset. */
  presets: { simulated: string; real: string };
  studySeeds: number[];
  /** What its methods may need. */
  offers: NonNullable<Method['needs']>;
  /** The settings of methods that mean nothing here. */
  ignores: string[];
  /** The setting that every export and title names, since scores that differ in it are easily confused. */
  hallmark: { key: string; inWords(values: Value[]): string };
  /** The setting whose value decides which other settings a model reads. */
  modelKey: string;
  dataSettings(simulated: boolean): Settings;
  /** Those that one model reads; without one, those of them all. */
  modelSettings(model?: Value): Settings;
  /** Refuses values that do not go together. */
  check?(settings: SettingValues): void;
  /** Whether a run with these settings needs a pretrained model. */
  mayDownload?(settings: SettingValues): boolean;
  /** What to lower, when a run's weights or its batches do not fit in memory. */
  lighter(culprit: 'weights' | 'batch' | 'scoring'): string;
  simulate(settings: SettingValues): Dataset;
  pose(dataset: Dataset | undefined, settings: SettingValues, seed: number, workspace: Workspace): Work<Problem>;
}
