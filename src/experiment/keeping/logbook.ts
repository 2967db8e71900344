import { checksum } from '../../core/checksum';
import type { Store } from '../../core/store';
import { checkNotNewer, readAll, unwrap, type Versioned } from '../../storage/versioned';
import { withLaterSettings, type Experiment } from '../experiment';
import type { Origin } from '../experiment-file';
import type { RunRecord } from '../record';
import { figureOf, groupIntoSeries, mainMetric } from '../series';
import type { RunKeys } from './archive';

const FORMAT = 1;
const ENTRIES = 'experiment/';
/** Apart from the entries, so that a tab that is training never writes over another's renaming. */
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

export interface LogEntry extends Saved {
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

export function entryFor(saved: Saved, records: RunRecord[], isRunning: boolean): LogEntry {
  const all = groupIntoSeries(records);
  const headline = (all.length > MOST_IN_A_HEADLINE ? [] : all).flatMap((series): LogEntry['headline'] => {
    const average = figureOf(series, mainMetric(records), 'average');
    return average ? [[series[0].spec.strategy, average.mean]] : [];
  });
  const finished = records.filter(({ status }) => status === 'finished').length;
  return { ...saved, time: Date.now(), finished, isRunning, headline };
}

const upToDate = (entry: LogEntry): LogEntry => ({ ...entry, experiment: withLaterSettings(entry.experiment) });

/** The list of past experiments. Their runs are in the archive, where experiments may share them. */
export class Logbook {
  constructor(
    private readonly store: Store,
    private readonly onChange: () => void = () => undefined,
  ) {}

  /** The latest first. */
  async list(): Promise<{ entries: LogEntry[]; newer: number }> {
    const { values, newer } = await readAll<LogEntry>(this.store, ENTRIES, FORMAT);
    const names = new Map((await readAll<[string, string]>(this.store, NAMES, FORMAT)).values);
    const entries = values.map((entry) => ({ ...upToDate(entry), name: names.get(entry.id) }));
    return { entries: entries.sort((a, b) => b.time - a.time), newer };
  }

  async get(id: string): Promise<LogEntry | undefined> {
    const entry = unwrap(await this.store.get<Versioned<LogEntry>>(ENTRIES + id), FORMAT, 'This experiment');
    return entry && upToDate(entry);
  }

  /** Merely looking at an experiment again does not make it the latest. */
  async put(entry: LogEntry): Promise<void> {
    const earlier = await this.get(entry.id);
    if (earlier?.finished === entry.finished && !earlier.isRunning && !entry.isRunning) return;
    await this.write(ENTRIES + entry.id, { ...earlier, ...entry, origin: entry.origin ?? earlier?.origin });
  }

  async isNamed(id: string): Promise<boolean> {
    return (await this.store.get(NAMES + id)) !== undefined;
  }

  async rename(id: string, name: string): Promise<void> {
    await checkNotNewer(this.store, NAMES + id, FORMAT, 'Its name');
    await this.write(NAMES + id, [id, name]);
  }

  async delete(ids: string[]): Promise<void> {
    await this.store.delete(...ids.flatMap((id) => [ENTRIES + id, NAMES + id]));
    this.onChange();
  }

  /** Those of some runs that no experiment has. While a newer version's entries are here, there is no telling. */
  async unlisted(keys: Iterable<string>): Promise<string[]> {
    const { entries, newer } = await this.list();
    const listed = new Set(entries.flatMap((entry) => Object.values(entry.keys)));
    return newer > 0 ? [] : [...new Set(keys)].filter((key) => !listed.has(key));
  }

  private async write(key: string, value: unknown): Promise<void> {
    await this.store.put({ [key]: { format: FORMAT, value } });
    this.onChange();
  }
}
