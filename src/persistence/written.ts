// A folder's list of what the lab wrote in it, in the format of sha256sum. A file that it lacks is the user's.
import { checksum } from '../core/checksum';

export const WRITTEN = '.written';

export const writtenLine = (name: string, contents: string | Uint8Array): string =>
  `${checksum(contents)}  ${name.replaceAll('\\', '/')}\n`;
