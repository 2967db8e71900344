// Helper threads, which take parts of a kernel from the thread that trains. They all work in one shared memory.

export type Kernels = Record<string, (...addressesAndParams: number[]) => void>;

/** All that a helper is told. After that, the threads talk through `board`. */
export interface HelperStart {
  modules: WebAssembly.Module[];
  memory: WebAssembly.Memory;
  /** Counts from 0. */
  place: number;
  scratch: number;
  board: SharedArrayBuffer;
}

/** Starts a thread that calls `help`, and that ends with this one. */
export type SpawnHelper = (start: HelperStart) => void;

/** Places among the board's counters. */
const [UNTAKEN, UNFINISHED, FAILED, PARTS, MODULE, KERNEL, VALUES, PAGES, WANTED] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const [COUNTERS, MOST_VALUES] = [10, 32];
const PAGE_BYTES = 65_536;
/** Waking a thread takes longer than most gaps between kernels, so it first looks this many times. */
const LOOKS_BEFORE_SLEEP = 200_000;

/** One launch at a time: what to call, and how many of its parts are left. */
class Board {
  readonly counters: Int32Array;
  readonly values: Float64Array;
  /** What a part last threw in this thread. */
  error: unknown;

  constructor(readonly buffer = new SharedArrayBuffer(4 * COUNTERS + 8 * MOST_VALUES)) {
    this.counters = new Int32Array(buffer, 0, COUNTERS);
    this.values = new Float64Array(buffer, 4 * COUNTERS);
  }

  /** Computes parts until none is left to take. A launch cannot end, and so cannot change, while a part of it is held. */
  work(compute: (part: number) => void): void {
    const { counters } = this;
    for (let left: number; (left = Atomics.load(counters, UNTAKEN)) > 0;) {
      if (Atomics.compareExchange(counters, UNTAKEN, left, left - 1) !== left) continue;
      try {
        compute(counters[PARTS] - left);
      } catch (error) {
        this.error = error;
        Atomics.store(counters, FAILED, 1);
      }
      if (Atomics.sub(counters, UNFINISHED, 1) === 1) Atomics.notify(counters, UNFINISHED);
    }
  }

  waitWhile(counter: number, value: number): void {
    for (let looks = 0; looks < LOOKS_BEFORE_SLEEP; looks++) if (Atomics.load(this.counters, counter) !== value) return;
    Atomics.wait(this.counters, counter, value);
  }
}

/** What a helper thread does until it is ended. */
export function help({ modules, memory, place, scratch, board: buffer }: HelperStart): never {
  const kernels = modules.map((module) =>
    Object.values(new WebAssembly.Instance(module, { env: { memory } }).exports as Kernels),
  );
  const board = new Board(buffer);
  const { counters, values } = board;
  let pages = 0;
  for (;;) {
    board.waitWhile(UNTAKEN, 0);
    for (let wanted: number; (wanted = Atomics.load(counters, WANTED)) <= place;)
      Atomics.wait(counters, WANTED, wanted);
    board.work((part) => {
      // A thread may not see that another has grown the memory until it asks.
      if (pages < counters[PAGES]) pages = memory.grow(0);
      kernels[counters[MODULE]][counters[KERNEL]](
        ...values.subarray(0, counters[VALUES]),
        scratch,
        part,
        counters[PARTS],
      );
    });
  }
}

/** The training thread's side. It takes parts too, so it never waits for a helper that has yet to start. */
export class Helpers {
  private readonly board = new Board();
  private started = 0;

  constructor(
    private readonly spawn: SpawnHelper,
    private readonly shared: Pick<HelperStart, 'modules' | 'memory'>,
    private readonly newScratch: () => number,
  ) {}

  get count(): number {
    return this.board.counters[WANTED];
  }

  /** Helpers that are not wanted sleep. Ending one is not safe: a browser lets it run on for a while, and then stops it anywhere. */
  resize(count: number): void {
    const { counters, buffer } = this.board;
    if (Atomics.exchange(counters, WANTED, count) < count) Atomics.notify(counters, WANTED);
    while (this.started < count)
      this.spawn({ ...this.shared, scratch: this.newScratch(), place: this.started++, board: buffer });
  }

  /** `module` and `kernel` are places among the modules and their exports. `compute` is this thread's own call of it. */
  launch(module: number, kernel: number, values: number[], parts: number, compute: (part: number) => void): void {
    const { board } = this;
    const { counters } = board;
    board.values.set(values);
    counters.set(
      [parts, 0, parts, module, kernel, values.length, this.shared.memory.buffer.byteLength / PAGE_BYTES],
      UNFINISHED,
    );
    Atomics.store(counters, UNTAKEN, parts);
    Atomics.notify(counters, UNTAKEN);
    board.work(compute);
    for (let left: number; (left = Atomics.load(counters, UNFINISHED)) > 0;) board.waitWhile(UNFINISHED, left);
    if (counters[FAILED]) throw new Error('A kernel failed in one of its threads.', { cause: board.error });
  }
}
