import { skipInWords } from '../../datasets/skips';
import { datasetKindOf, factsOf } from '../../experiment/labs';
import { optionsFrom, readData, type ReadingFlags } from '../data';
import { alignColumns } from '../table';
import { print } from '../terminal';

function inWords(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  const parts = Array.isArray(value)
    ? value.map(inWords)
    : Object.entries(value).map(([name, inner]) => `${name} ${inWords(inner)}`);
  return parts.join(', ') || 'none';
}

export async function inspect(paths: string[], flags: ReadingFlags & { json?: boolean }): Promise<void> {
  const { dataset } = await readData(paths, optionsFrom(flags));
  const [facts, summary] = [factsOf(dataset), datasetKindOf(dataset).whatIsLearned?.(dataset)];
  if (flags.json) return print(JSON.stringify({ ...facts, summary }, null, 2));
  const { notices, skips = [], readAs, ...figures } = facts;
  const rows = Object.entries({ ...figures, ...readAs }).filter(([, value]) => value !== undefined);
  const table = alignColumns(rows.map(([key, value]) => [key, inWords(value)]));
  print([...(summary ? [summary, ''] : []), table, ...new Set([...skips.map(skipInWords), ...notices])].join('\n'));
}
