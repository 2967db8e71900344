import { proxy } from 'comlink';
import type { Reader } from '../../../workers/reader';
import { InputError } from '../../core/errors';
import type { Dataset } from '../../data/dataset';
import type { ReadOptions } from '../../data/read/options';
import type { GivenFile } from '../../data/read/sources';
import type { SocialDataset } from '../../data/social/dataset';
import { connect, type Connection } from '../../experiment/threads';
import { spawnReader } from '../threads';

/** Does some work in a worker of its own. Aborting ends the worker, and then the promise never settles. */
export function withReader<Result>(
  signal: AbortSignal,
  use: (reader: Connection<Reader>['call']) => Promise<Result>,
): Promise<Result> {
  const reader = connect<Reader>(spawnReader());
  signal.addEventListener('abort', () => reader.close());
  return new Promise((resolve, reject) => {
    use(reader.call)
      .finally(() => reader.close())
      .then(
        (result) => signal.aborted || resolve(result),
        (error: Error) => signal.aborted || reject(error),
      );
  });
}

/** Reads files that need no preview. */
export async function readInWorker(
  signal: AbortSignal,
  files: GivenFile[],
  options: ReadOptions,
  earlier?: SocialDataset,
): Promise<Dataset> {
  const { dataset, refusal } = await withReader(signal, (reader) =>
    reader.preview(
      files,
      options,
      earlier,
      proxy(() => undefined),
    ),
  );
  if (!dataset) throw new InputError(refusal?.message);
  return dataset;
}
