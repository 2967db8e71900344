import { InputError } from '../../core/errors';
import { checkLimit } from '../../core/limits';
import { textOf } from '../json-file';

export const SOURCE_FILE = /\.m?[jt]s$/i;

/** A plug-in's text, the same however its editor ends lines, so that its runs keep their keys. */
export async function sourceOf(name: string, blob: Blob): Promise<string> {
  checkLimit('pluginBytes', blob.size, name);
  const text = await textOf(blob);
  if (/[\0\ufffd]/.test(text)) throw new InputError(`${name} is not text in UTF-8. Save it in that encoding.`);
  return text.replace(/\r\n?/g, '\n');
}
