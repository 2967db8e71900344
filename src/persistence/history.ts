import { checksum } from '../core/checksum';
import { InputError } from '../core/errors';
import type { Store } from '../core/store';
import { withPresentSettings, type Experiment } from '../experiment/experiment';
import type { Origin } from '../experiment/experiment-file';
import { labOf } from '../experiment/labs';
import { expand } from '../experiment/runs';
import { findSettingKey, portableSettings } from '../experiment/settings';
import { isFinished, type RunRecord } from '../results/record';
import { figureOf, groupIntoSeries, mainMetric } from '../results/series';
import { keysOf, type RunKeys } from './archive';
import { readAll, readChecked, versioned } from './versioned';

const ENTRIES = 'experiment/';
/** Stored apart from the entries, so that a tab that is training cannot undo another tab's rename. */
const NAMES = 'experiment-name/';
const MOST_IN_A_HEADLINE = 3;

/** An experiment, and where its runs are kept. */
export interface Saved {
  id: string;
  experiment: Experiment;
  keys: RunKeys;
  /** For results from a file: what made them. */
  origin?: Origin;
  /** The settings that a sweep varied: across, then down. */
  axes?: string[];
}

export interface HistoryEntry extends Saved {
  /** When it was last worked on. */
  time: number;
  finished: number;
  /** It is training now, or was when its page closed. */
  isRunning: boolean;
  isImported?: boolean;
  /** How many had finished in the file. The others were carried on here. */
  importedRuns?: number;
  /** The average score of each strategy, if there are few. */
  headline: [string, number][];
  name?: string;
}

export function savedAs(experiment: Experiment, keys: RunKeys): Saved {
  return { id: checksum(experiment.study ?? '', Object.values(keys).join()).slice(0, 16), experiment, keys };
}

export function entryFor(saved: Saved, records: RunRecord[], isRunning: boolean): HistoryEntry {
  const all = groupIntoSeries(records);
  const headline = (all.length > MOST_IN_A_HEADLINE ? [] : all).flatMap((series): HistoryEntry['headline'] => {
    const average = figureOf(series, mainMetric(records), 'average');
    return average ? [[series[0].spec.strategy, average.mean]] : [];
  });
  const finished = records.filter(isFinished).length;
  return { ...saved, time: Date.now(), finished, isRunning, headline };
}

/** It throws if the entry's runs used a lab, a method or a setting that is not registered here. */
function upToDate(entry: HistoryEntry): HistoryEntry {
  const experiment = withPresentSettings(entry.experiment);
  const dropped = Object.keys(entry.experiment.settings).find((key) => !findSettingKey(key, labOf(experiment)));
  if (dropped && Object.values(keysOf(expand(experiment))).join() !== Object.values(entry.keys).join())
    throw new InputError(`That experiment has the setting ${dropped}, which this copy of Forgetting Lab lacks.`);
  return { ...entry, experiment };
}

/** The list of past experiments. Their runs are in the archive, where experiments may share them. */
export class RunHistory {
  constructor(
    private readonly store: Store,
    private readonly onChange: () => void = () => undefined,
  ) {}

  /** The latest first. Those that need a lab or a method which is not registered here are `unavailable`. */
  async list(): Promise<{ entries: HistoryEntry[]; unavailable: HistoryEntry[]; newer: number }> {
    const { values, newer } = await readAll<HistoryEntry>(this.store, ENTRIES);
    const names = new Map((await readAll<[string, string]>(this.store, NAMES)).values);
    const unavailable: HistoryEntry[] = [];
    const entries = values.flatMap((entry) => {
      try {
        return { ...upToDate(entry), name: names.get(entry.id) };
      } catch {
        unavailable.push(entry);
        return [];
      }
    });
    return { entries: entries.sort((a, b) => b.time - a.time), unavailable, newer };
  }

  async get(id: string): Promise<HistoryEntry | undefined> {
    const entry = await readChecked<HistoryEntry>(this.store, ENTRIES + id, 'This experiment');
    return entry && upToDate(entry);
  }

  /** Merely looking at an experiment again does not make it the latest. */
  async put(entry: HistoryEntry): Promise<void> {
    const earlier = await this.get(entry.id);
    if (earlier?.finished === entry.finished && !earlier.isRunning && !entry.isRunning) return;
    const experiment = { ...entry.experiment, settings: portableSettings(entry.experiment) };
    await this.write(ENTRIES + entry.id, { ...earlier, ...entry, experiment, origin: entry.origin ?? earlier?.origin });
  }

  async isNamed(id: string): Promise<boolean> {
    return (await this.store.get(NAMES + id)) !== undefined;
  }

  async rename(id: string, name: string): Promise<void> {
    await readChecked(this.store, NAMES + id, 'Its name');
    await this.write(NAMES + id, [id, name]);
  }

  async delete(ids: string[]): Promise<void> {
    await this.store.delete(...ids.flatMap((id) => [ENTRIES + id, NAMES + id]));
    this.onChange();
  }

  /** The keys that no entry refers to. Returns none if there are entries that this version cannot read. */
  async unlisted(keys: Iterable<string>): Promise<string[]> {
    const { entries, unavailable, newer } = await this.list();
    const listed = new Set([...entries, ...unavailable].flatMap((entry) => Object.values(entry.keys)));
    return newer > 0 ? [] : [...new Set(keys)].filter((key) => !listed.has(key));
  }

  private async write(key: string, value: unknown): Promise<void> {
    await this.store.put({ [key]: versioned(value) });
    this.onChange();
  }
}
