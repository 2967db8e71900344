/** How far a stage has got, from 0 to 1. */
export interface StageProgress {
  stage: string;
  share: number;
}

/**
 * A long computation that yields now and then, so that whoever drives it can pause, save or abandon it.
 * It may yield the stage that it has reached.
 */
export type Work<Result = void> = AsyncGenerator<string | StageProgress | undefined, Result, void>;

export async function finish<Result>(work: Work<Result>): Promise<Result> {
  for (;;) {
    const { done, value } = await work.next();
    if (done) return value;
  }
}

/** Does some work as a part of a larger stage, which is reported in place of its own. */
export async function* asPartOf<Result>(stage: string | StageProgress | undefined, work: Work<Result>): Work<Result> {
  try {
    for (;;) {
      const { done, value } = await work.next();
      if (done) return value;
      yield stage;
    }
  } finally {
    await work.return(undefined as Result);
  }
}

export function stageInWords(stage: string | StageProgress): string {
  return typeof stage === 'string' ? stage : `${stage.stage}, ${Math.floor(100 * stage.share)}%`;
}

const MS_BETWEEN_REPORTS = 100;

/** Passes on a share at most ten times a second, since a report to another thread costs more than a chunk. */
export function throttled(report: (share: number) => void): (share: number) => void {
  let last = 0;
  return (share) => {
    if (performance.now() - last < MS_BETWEEN_REPORTS) return;
    last = performance.now();
    report(share);
  };
}
