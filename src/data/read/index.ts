import { InputError } from '../../core/errors';
import type { Dataset } from '../dataset';
import type { SocialDataset } from '../social/dataset';
import { readGraph } from './graph';
import { readSocial } from './social';
import type { GivenFile } from './sources';

export { readGraph };

/** Reads some files, folders or zips as whichever kind of dataset they hold, or adds them to an `earlier` one. */
export async function readDataset(
  files: GivenFile[],
  onProgress: (share: number) => void = () => undefined,
  earlier?: SocialDataset,
): Promise<Dataset> {
  const social = await readSocial(files, onProgress, earlier);
  if (!social && earlier) throw new InputError('These files hold no social events, paraphrases or test sets.');
  return social ?? readGraph(files, onProgress);
}
