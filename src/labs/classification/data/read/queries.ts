// What a classifier is asked about: pictures, or the rows of a table.
import { InputError } from '../../../../core/errors';
import type { Query } from '../../../../core/prediction';
import { isNamed } from '../../../../io/file-names';
import { namedRowsIn } from '../../../../io/named-columns';
import { bytesOf, type Source } from '../../../../io/sources';
import type { Labelled } from '../dataset';
import type { Pictures } from '../pictures';
import { notationOf, numberIn } from './numbers';
import { madeLike, PICTURE } from './picture-folders';

async function pictureQueries(sources: Source[], pictures: Pictures): Promise<Query[]> {
  const [{ decodePicture }, conformed] = [await import('./decode-picture'), madeLike(pictures)];
  const queries: Query[] = [];
  for (const source of sources.filter((each) => isNamed(each, PICTURE))) {
    const rgb = await decodePicture(await bytesOf(source), pictures.shape.width).catch(() => {
      throw new InputError(`${source.label} does not decode as a PNG or JPEG picture.`);
    });
    queries.push({ pixels: Float32Array.from(conformed(rgb), (value) => value / 255), where: source.label });
  }
  if (queries.length === 0) throw new InputError('The model learned from pictures, so give it PNG or JPEG files.');
  return queries;
}

export async function queriesFrom(sources: Source[], { inputs }: Labelled): Promise<Query[]> {
  if (inputs.form === 'pictures') return pictureQueries(sources, inputs);
  const needed = inputs.form === 'texts' ? ['text'] : inputs.columns;
  const rows = await namedRowsIn(sources, { needed, optional: ['task'] });
  if (inputs.form === 'texts') return rows.map(({ cells: { text, task }, where }) => ({ text, task, where }));
  const notation = notationOf(
    rows.flatMap(({ cells }) => needed.map((name) => cells[name])),
    sources[0].label,
  );
  return rows.map(({ cells, where }) => ({
    values: Object.fromEntries(needed.map((name) => [name, numberIn(cells[name], notation)])),
    ...{ task: cells.task, where },
  }));
}
