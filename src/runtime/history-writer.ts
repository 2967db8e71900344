import { sum } from '../core/arrays';
import { entryFor, type HistoryEntry, type RunHistory, type Saved } from '../persistence/history';
import { isFinished } from '../results/record';
import type { SchedulerView } from './scheduler';

/** Settings that a slider only passed through are not listed. */
const WORTH_LISTING_SECONDS = 2;

/** Keeps the history's entry for a scheduler's experiment up to date. */
export class HistoryWriter {
  private saved?: Saved;
  private written?: HistoryEntry;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly history: RunHistory,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  get id(): string | undefined {
    return this.saved?.id;
  }

  follow(saved?: Saved): void {
    if (saved?.id === this.saved?.id) return void (this.saved = saved);
    if (this.written?.isRunning) this.write({ ...this.written, isRunning: false });
    [this.saved, this.written] = [saved, undefined];
  }

  note({ mode, kept: records }: SchedulerView): void {
    if (!this.saved || mode === 'preparing' || mode === 'refused') return;
    const finished = records.filter(isFinished).length;
    const isRunning = mode === 'running';
    if (this.written?.finished === finished && this.written.isRunning === isRunning) return;
    const hasWorked = mode !== 'ready' && sum(records.map(({ seconds }) => seconds)) >= WORTH_LISTING_SECONDS;
    if (this.written ?? (hasWorked || (mode === 'finished' && finished > 0)))
      this.write(entryFor(this.saved, records, isRunning));
  }

  /** For when its entry is deleted. It is listed anew only after more work. */
  async forget(): Promise<void> {
    this.written = undefined;
    await this.writing;
  }

  /** For when the browser has dropped its storage. */
  writeAgain(): void {
    if (this.written) this.write(this.written);
  }

  private write(entry: HistoryEntry): void {
    this.written = entry;
    this.writing = this.writing.then(() => this.history.put(entry)).catch(this.onFailure);
  }
}
