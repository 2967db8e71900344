import { proxy } from 'comlink';
import type { ReaderWorker } from '../../../workers/reader';
import { InputError } from '../../core/errors';
import type { Dataset } from '../../datasets/dataset';
import type { ReadOptions } from '../../io/options';
import type { GivenFile } from '../../io/sources';
import { connect, type Connection } from '../../runtime/threads';
import { spawnReader } from './threads';

/** Does some work in a worker of its own. Aborting ends the worker, and then the promise never settles. */
export function withReader<Result>(
  signal: AbortSignal,
  use: (reader: Connection<ReaderWorker>['call']) => Promise<Result>,
): Promise<Result> {
  const reader = connect<ReaderWorker>(spawnReader());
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
  earlier?: Dataset,
): Promise<Dataset> {
  const onProgress = proxy(() => undefined);
  const { dataset, refusal } = await withReader(signal, (reader) =>
    reader.preview(files, { options }, earlier, onProgress),
  );
  if (!dataset) throw new InputError(refusal?.message);
  return dataset;
}
