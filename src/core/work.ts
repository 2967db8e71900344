/**
 * A long computation that yields now and then, so that whoever drives it can pause, save or abandon it.
 * It may yield the name of the stage that it has reached.
 */
export type Work<Result = void> = AsyncGenerator<string | undefined, Result, void>;

export async function finish<Result>(work: Work<Result>): Promise<Result> {
  for (;;) {
    const { done, value } = await work.next();
    if (done) return value;
  }
}
